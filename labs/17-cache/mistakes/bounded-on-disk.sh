# Expect a bound on disk to work like one in memory.
# fails: survives
# says: evicts the pod
kubectl patch deployment {{ dying }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {"sizeLimit": "40Mi"}}]'
