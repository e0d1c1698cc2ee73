# Lower the request and wait.
# fails: replicas
# says: deadlocked
kubectl set resources deployment web --requests=memory={{ fit }}Mi
