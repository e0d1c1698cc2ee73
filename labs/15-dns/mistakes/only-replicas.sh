# Share the load. Each replica still caches every name.
# fails: resolves
# says: 1.5 times
kubectl scale deployment coredns --replicas=2
