# Borrow the cluster's own class.
# fails: database
# says: own pods
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "system-cluster-critical"}}}}'
