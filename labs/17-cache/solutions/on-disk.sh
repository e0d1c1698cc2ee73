# Move the cache to the disk, whose pages the kernel can drop.
kubelab answer harmless inactive_file
kubelab answer fatal shmem
kubectl patch deployment {{ dying }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {}}]'
