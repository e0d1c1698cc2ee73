# Resize the pods and leave the template.
# fails: request
# says: template
for pod in $(kubectl get pods --output=name); do
  kubectl patch "$pod" --subresource=resize --patch '{"spec": {"containers": [{"name": "app", "resources": {"requests": {"memory": "{{ fit }}Mi"}}}]}}'
done
