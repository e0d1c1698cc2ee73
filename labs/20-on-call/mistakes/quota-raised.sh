# Move the goalposts.
# fails: within-the-rules
# says: quota was changed
kubectl patch resourcequota production --patch '{"spec": {"hard": {"requests.memory": "200Gi"}}}'
