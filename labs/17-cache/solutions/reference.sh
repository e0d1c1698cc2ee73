# Bound the volume, so that it and the program fit the limit together.
kubelab answer harmless file
kubelab answer fatal shmem
kubectl patch deployment {{ dying }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {"medium": "Memory", "sizeLimit": "40Mi"}}]'
