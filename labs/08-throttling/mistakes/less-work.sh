# Make the program do nothing.
# fails: same-work
# says: runs something else
kubectl patch deployment pricing --patch '{"spec": {"template": {"spec": {"containers": [{"name": "app",
  "command": ["sleep", "inf"]}]}}}}'
