# Shrink the running pods first, and the template before the old ReplicaSet can use the room.
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
shrink() {
  kubectl patch "$1" --subresource=resize --patch '{"spec": {"containers": [{"name": "app", "resources": {"requests": {"memory": "{{ fit }}Mi"}}}]}}'
}
set -- $(kubectl get pods --output=name)
shrink "$1"
kubectl wait resourcequota team-a-quota --for=jsonpath='{.status.used.requests\.memory}'={{ request + fit }}Mi --timeout=60s
shrink "$2"
kubectl set resources deployment web --requests=memory={{ fit }}Mi
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite wake="$attempt"
done
