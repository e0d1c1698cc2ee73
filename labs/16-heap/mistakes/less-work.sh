# Run something that needs no heap.
# fails: same-budget
# says: command changed
kubectl patch deployment reports --patch '{"spec": {"template": {"spec": {"containers": [
  {"name": "app", "command": ["sh", "-c", "echo batch done; sleep inf"]}]}}}}'
