# Ask for more CPUs than the node has.
# fails: cpu
# says: Infeasible
kubectl patch pod api --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "4"}, "limits": {"cpu": "4"}}}]}}'
