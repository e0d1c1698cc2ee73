# As few workers as keep up with the load.
kubelab answer worker "{{ size + 2 }} MB"
kubelab answer file /sys/fs/cgroup/memory.oom.group
kubectl set env deployment {{ app }} WORKERS={{ delay // 200 + 1 }}
