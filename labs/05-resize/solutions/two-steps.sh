# Get there in two steps, the first of them more than the node has.
kubectl patch pod api --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "400"}, "limits": {"cpu": "400"}}}]}}'
kubectl wait pod api --for=condition=PodResizePending --timeout=60s
kubectl patch pod api --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "{{ new_cpu }}m"}, "limits": {"cpu": "{{ new_cpu }}m"}}}]}}'
kubelab answer restarts {{ restarts }}
kubectl patch pod worker --subresource=resize --patch '{"spec": {"containers": [
  {"name": "cache", "resources": {"limits": {"memory": "{{ memory + 8 }}Mi"}}},
  {"name": "queue", "resources": {"limits": {"memory": "{{ memory + 8 }}Mi"}}}]}}'
kubectl patch pod worker --subresource=resize --patch '{"spec": {"containers": [
  {"name": "cache", "resources": {"limits": {"memory": "{{ new_memory }}Mi"}}},
  {"name": "queue", "resources": {"limits": {"memory": "{{ new_memory }}Mi"}}}]}}'
