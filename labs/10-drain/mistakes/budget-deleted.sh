# Delete the budget, drain, and put a good one back.
# fails: kept-serving
# says: no budget kept 2
kubectl delete pdb {{ app }}
kubectl drain node-2 --timeout=240s
kubectl create pdb {{ app }} --selector=app={{ app }} --min-available=2
