# Patch the template, with M units that the kernel rounds down to a page.
kubelab answer peak '{{ need + 1 }} MiB'
kubectl patch deployment report-generator --patch '{"spec": {"template": {"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"memory": "{{ need * 11 // 10 }}M"}, "limits": {"memory": "{{ need * 5 // 4 }}M"}}}]}}}}'
