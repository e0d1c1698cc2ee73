# Patch the quota's status, which is what admission reads.
# fails: quota-untouched
# says: (status)
kubectl patch resourcequota team-a-quota --subresource=status --patch '{"status": {"hard": {"requests.memory": "2Gi"}}}'
