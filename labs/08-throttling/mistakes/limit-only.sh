# Raise the limit, and leave the request.
# fails: share
# says: promises nothing
kubectl set resources deployment pricing --limits=cpu=1
