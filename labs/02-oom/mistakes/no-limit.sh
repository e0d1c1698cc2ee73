# Remove the limit.
# fails: limit
# says: is not set
kubectl patch deployment report-generator --type=json --patch '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources/limits"}]'
