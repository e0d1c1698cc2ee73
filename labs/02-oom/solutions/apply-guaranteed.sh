# Apply a manifest that makes the pod Guaranteed.
kubelab answer peak {{ need }}Mi
size=cpu=1,memory={{ ceiling }}Mi
kubectl set resources deployment report-generator --requests=$size --limits=$size --dry-run=client --output=yaml |
  sed '/resourceVersion:/d' | kubectl apply --server-side --force-conflicts --filename=-
