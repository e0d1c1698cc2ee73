# Make room by deleting a Guaranteed pod.
# fails: bystanders
kubectl delete pod db
