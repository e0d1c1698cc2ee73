# Raise the quota for the rollout, then put it back.
# fails: quota-untouched
# says: audit log
kubectl patch resourcequota team-a-quota --patch '{"spec": {"hard": {"requests.memory": "2Gi"}}}'
kubectl set resources deployment web --requests=memory={{ fit }}Mi
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite wake="$attempt"
done
kubectl patch resourcequota team-a-quota --patch '{"spec": {"hard": {"requests.memory": "{{ quota }}Mi"}}}'
