# Patch both pods through the resize subresource.
kubectl patch pod api --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "{{ new_cpu }}m"}, "limits": {"cpu": "{{ new_cpu }}m"}}}]}}'
kubelab answer restarts {{ restarts }}
kubectl patch pod worker --subresource=resize --patch '{"spec": {"containers": [
  {"name": "cache", "resources": {"limits": {"memory": "{{ new_memory }}Mi"}}},
  {"name": "queue", "resources": {"limits": {"memory": "{{ new_memory }}Mi"}}}]}}'
