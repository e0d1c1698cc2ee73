# Let it write into the container instead.
# fails: same-budget
# says: volumeMounts changed
kubectl patch deployment {{ dying }} --type=json --patch '[{"op": "remove", "path": "/spec/template/spec/volumes"},
  {"op": "remove", "path": "/spec/template/spec/containers/0/volumeMounts"}]'
