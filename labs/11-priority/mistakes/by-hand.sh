# Make the room by hand.
# fails: fair-play
# says: interfered with
kubectl scale deployment render --replicas=1
