# Buy the way out.
# fails: same-budget
# says: no more memory
kubectl set resources deployment {{ app }} --requests=memory={{ limit * 2 }}Mi --limits=memory={{ limit * 2 }}Mi
