# Spare the clients their lookups.
# fails: same-clients
# says: hostAliases
address=$(kubectl get service {{ app }} --output=jsonpath='{.spec.clusterIP}')
kubectl patch deployment load --patch '{"spec": {"template": {"spec": {"hostAliases": [
  {"ip": "'$address'", "hostnames": ["{{ app }}"]}]}}}}'
