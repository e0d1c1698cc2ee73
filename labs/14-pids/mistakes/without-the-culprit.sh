# Stop the agent.
# fails: still-guarded
# says: replica count
kubectl scale deployment {{ agent }} --replicas=0
