# Resize the pod and leave the template.
# fails: limit
# says: template
kubectl patch "$(kubectl get pods --output=name)" --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"memory": "{{ need }}Mi"}, "limits": {"memory": "{{ ceiling }}Mi"}}}]}}'
