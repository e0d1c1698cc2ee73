# Shrink the running pods in place, which makes room for the rollout with no outage.
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
kubectl set resources deployment web --requests=memory={{ fit }}Mi
for pod in $(kubectl get pods --output=name); do
  kubectl patch "$pod" --subresource=resize --patch '{"spec": {"containers": [{"name": "app", "resources": {"requests": {"memory": "{{ fit }}Mi"}}}]}}'
done
# A ReplicaSet that has been refused backs off. Any change to it wakes it.
for attempt in $(seq 30); do
  kubectl rollout status deployment web --timeout=3s && break
  kubectl annotate replicaset --all --overwrite wake="$attempt"
done
