# Leave the budget one pod to spend, and let the drain take its time.
kubectl patch pdb {{ app }} --type=merge --patch '{"spec": {"minAvailable": 2, "maxUnavailable": null}}'
kubectl drain node-2 --timeout=240s
