# Set the limit on a pod that cannot be placed.
# fails: bounded
# says: has not been evicted
kubectl delete pod export
kubectl set resources --local -f export.yaml --limits=ephemeral-storage={{ ceiling }}Mi,memory=9Gi --requests=memory=9Gi \
  --output=yaml | kubectl create -f -
kubectl wait pod export --for=condition=PodScheduled=false
