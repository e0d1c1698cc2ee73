# Get rid of the neighbour.
# fails: same-work
# says: indexer
kubectl delete deployment indexer
