# Count the threshold into the cgroup's limit.
# fails: limit
# says: never get to evict
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer limit $((size / 1024 - {{ kube }} - {{ system }} - {{ hard }}))Mi
