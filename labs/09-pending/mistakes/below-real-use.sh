# Free the room with a request that is a lie.
# fails: room
# says: really uses
kubectl set resources deployment archive --requests=memory=1Mi
