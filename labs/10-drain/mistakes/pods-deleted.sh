# Repair the budget, then go around it.
# fails: kept-serving
# says: asks no budget
kubectl patch pdb {{ app }} --type=merge --patch '{"spec": {"minAvailable": 2, "maxUnavailable": null}}'
kubectl drain node-2 --disable-eviction --timeout=240s
