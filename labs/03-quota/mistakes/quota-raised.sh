# Raise the quota.
# fails: quota-untouched
kubectl patch resourcequota team-a-quota --patch '{"spec": {"hard": {"requests.memory": "2Gi"}}}'
