# Leave the limit at 1Gi.
# fails: limit
# says: at most
kubectl set resources deployment report-generator --limits=memory=1Gi
