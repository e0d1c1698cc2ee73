# Stay alive, and fall behind.
# fails: serves
# says: enough workers
kubectl set env deployment {{ app }} WORKERS=1
