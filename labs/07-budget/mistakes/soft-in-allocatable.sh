# Take the soft threshold off Allocatable.
# fails: allocatable
# says: holds nothing back
size=$(kubectl get node node --output=jsonpath='{.status.capacity.memory}' | tr -d Ki)
kubelab answer allocatable $((size / 1024 - {{ kube }} - {{ system }} - {{ soft }}))Mi
