# Lower the request, and break the deadlock by scaling to 0 and back.
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
kubectl set resources deployment web --requests=memory={{ fit }}Mi
kubectl scale deployment web --replicas=0
kubectl wait --for=delete pod --selector=app=web --timeout=90s
kubectl scale deployment web --replicas=3
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite wake="$attempt"
done
