# Request 1Mi.
# fails: request
# says: really uses
kubectl set resources deployment web --requests=memory=1Mi
