# Move a token request to the pod level.
# fails: request
# says: is 1Mi
kubectl patch deployment web --type=json --patch '[
  {"op": "remove", "path": "/spec/template/spec/containers/0/resources"},
  {"op": "add", "path": "/spec/template/spec/resources", "value": {"requests": {"memory": "1Mi"}}}]'
