# Read exit code 137 as the limit.
# fails: {{ node_oom }}
# says: only means SIGKILL
for name in {{ limit }} {{ node_oom }} {{ eviction }} {{ drain }} {{ preemption }}; do kubelab answer $name limit; done
