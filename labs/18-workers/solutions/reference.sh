# As many workers as the limit holds.
kubelab answer worker {{ size }}Mi
kubelab answer file memory.oom.group
kubectl set env deployment {{ app }} WORKERS={{ (limit - 12) // (size + 1) }}
