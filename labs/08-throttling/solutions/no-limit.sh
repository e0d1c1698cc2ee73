# Remove the limit.
kubelab answer counter throttled_usec
kubelab answer quota {{ "{:,}".format(limit * 100) }}
kubectl patch deployment pricing --patch '{"spec": {"template": {"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "{{ neighbour * 5 // 2 }}m"}, "limits": {"cpu": null}}}]}}}}'
