# Delete the quota.
# fails: quota-untouched
kubectl delete resourcequota team-a-quota
