# Give it room, and leave it alone in the world.
# fails: redundant
kubectl set resources deployment coredns --requests=memory=96Mi --limits=memory=96Mi
