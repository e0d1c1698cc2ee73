# Shrink the victim.
# fails: same-services
# says: end of each month
kubectl set resources deployment ingest --requests=memory=64Mi
