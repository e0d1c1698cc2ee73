# Set a limit that the disk would never see.
# fails: limit
# says: expected at most
kubectl delete pod export
kubectl set resources --local -f export.yaml --limits=ephemeral-storage=10Gi --output=yaml | kubectl create -f -
