# Forget that the program needs memory too.
# fails: survives
# says: the volume and the program
kubectl patch deployment {{ dying }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {"medium": "Memory", "sizeLimit": "{{ limit - 8 }}Mi"}}]'
