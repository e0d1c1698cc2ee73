# Count the threshold into the cgroup's limit.
# fails: limit
# says: never get to evict
size=$(kubectl get node node --output=jsonpath='{.status.capacity.memory}' | tr -d Ki)
kubelab answer limit $((size / 1024 - {{ kube }} - {{ system }} - {{ hard }}))Mi
