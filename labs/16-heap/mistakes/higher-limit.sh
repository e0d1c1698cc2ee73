# Buy the way out.
# fails: same-budget
# says: no more memory
kubectl set resources deployment ledger --requests=memory={{ small * 2 }}Mi --limits=memory={{ small * 2 }}Mi
