# Allow two pods to be unavailable, so that an old one may go first.
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
kubectl patch deployment web --patch '{"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": 2}}}}'
kubectl set resources deployment web --requests=memory={{ fit }}Mi
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite wake="$attempt"
done
