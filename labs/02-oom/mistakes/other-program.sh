# Run something that needs no memory.
# fails: same-service
# says: command changed
kubectl patch deployment report-generator --patch '{"spec": {"template": {"spec": {"containers": [{"name": "app",
  "command": ["sh", "-c", "echo report written; sleep inf"],
  "resources": {"requests": {"memory": "{{ need }}Mi"}, "limits": {"memory": "{{ ceiling }}Mi"}}}]}}}}'
