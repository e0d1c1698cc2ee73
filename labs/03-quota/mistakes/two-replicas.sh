# Settle for two replicas.
# fails: same-service
# says: expected 3
kubectl scale deployment web --replicas=2
