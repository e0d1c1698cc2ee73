# Restart it before the kernel does.
# fails: flat
# says: any limit in time
kubectl patch deployment {{ app }} --patch '{"spec": {"template": {"spec": {"containers": [{"name": "app",
  "resources": {"limits": {"memory": "512Mi"}},
  "livenessProbe": {"exec": {"command": ["false"]}, "initialDelaySeconds": 60, "failureThreshold": 1}}]}}}}'
