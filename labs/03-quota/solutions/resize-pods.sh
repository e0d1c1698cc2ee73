# Lower the request, then shrink a running pod in place, which makes room for the rollout with no outage.
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
shrink() {
  kubectl patch "$1" --subresource=resize --patch '{"spec": {"containers": [{"name": "app", "resources": {"requests": {"memory": "{{ fit }}Mi"}}}]}}'
}
set -- $(kubectl get pods --output=name)
kubectl set resources deployment web --requests=memory={{ fit }}Mi
shrink "$1"
for attempt in $(seq 30); do
  kubectl wait deployment web --for=jsonpath='{.status.availableReplicas}'=3 --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite room="$attempt"
done
shrink "$2"
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate "$(kubectl get replicasets --sort-by=.metadata.creationTimestamp --output=name | tail -n 1)" --overwrite wake="$attempt"
done
