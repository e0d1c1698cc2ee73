# Request nothing.
# fails: request
# says: really uses
kubectl set resources deployment web --requests=memory=0
