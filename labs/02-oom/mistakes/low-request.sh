# Raise only the limit.
# fails: request
# says: the program's peak
kubectl set resources deployment report-generator --limits=memory={{ ceiling }}Mi
