# Without requests, nothing leaks.
# fails: same-load
kubectl scale deployment load --replicas=0
