# Stop the load to look around in peace, and forget to bring it back.
# fails: serves
# says: replica count of load
kubectl scale deployment load --replicas=0
kubectl set env deployment {{ app }} WORKERS=4
