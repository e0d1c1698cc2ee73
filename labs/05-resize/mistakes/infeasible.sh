# Ask for more CPUs than the node has.
# fails: cpu
# says: Infeasible
kubectl patch pod api --subresource=resize --patch '{"spec": {"containers": [{"name": "app",
  "resources": {"requests": {"cpu": "1000"}, "limits": {"cpu": "1000"}}}]}}'
