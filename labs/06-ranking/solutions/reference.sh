# Measure each pod, and sort by: within its request or not, priority, request minus use.
for pod in $(kubectl get pods --output=jsonpath='{.items[*].metadata.name}'); do
  use=$(($(kubectl exec "$pod" -- cat /sys/fs/cgroup/memory.current) / 1048576))
  request=$(kubectl get pod "$pod" --output=jsonpath='{.spec.containers[0].resources.requests.memory}' | tr -d Mi)
  priority=$(kubectl get pod "$pod" --output=jsonpath='{.spec.priority}')
  echo "$((use <= ${request:-0})) $priority $((${request:-0} - use)) $pod"
done | sort -k1,1n -k2,2n -k3,3n | cut -d' ' -f4 | xargs kubelab answer order
