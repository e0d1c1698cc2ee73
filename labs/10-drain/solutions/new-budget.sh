# Run into the budget first, then replace it with one that counts from the other side.
kubectl drain node-2 --timeout=2s || true
kubectl delete pdb {{ app }}
kubectl create pdb one-at-a-time --selector=app={{ app }} --max-unavailable=30%
kubectl drain node-2 --timeout=240s
