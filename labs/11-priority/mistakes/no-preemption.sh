# Let db have the migration's room, so that it never has to preempt.
# fails: database
# says: preempted no pod
kubectl delete pod migration
kubectl rollout status deployment db
kubectl create priorityclass database --value={{ high - 10 }}
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "database"}}}}'
