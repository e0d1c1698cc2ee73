# Take 67% for two of three.
# fails: budget
# says: round up
kubectl patch pdb {{ app }} --type=merge --patch '{"spec": {"minAvailable": "67%", "maxUnavailable": null}}'
