# Take the limit off.
# fails: resolves
# says: needs a limit
kubectl patch deployment coredns --type=json --patch '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources/limits"}]'
