# Take the soft threshold off Allocatable.
# fails: allocatable
# says: holds nothing back
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer allocatable $((size / 1024 - {{ kube }} - {{ system }} - {{ soft }}))Mi
