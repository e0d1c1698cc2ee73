# Point the budget at no pod.
# fails: budget
# says: Without a budget
kubectl patch pdb {{ app }} --type=merge --patch '{"spec": {"selector": {"matchLabels": {"app": "other"}}}}'
