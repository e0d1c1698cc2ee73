# Take page cache for need.
# fails: same-budget
# says: no more memory
kubectl set resources deployment {{ living }} --requests=memory={{ limit * 2 }}Mi --limits=memory={{ limit * 2 }}Mi
