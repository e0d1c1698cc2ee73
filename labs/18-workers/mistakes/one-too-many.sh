# Round up.
# fails: serves
# says: its own copy
kubectl set env deployment {{ app }} WORKERS={{ limit // size + 1 }}
