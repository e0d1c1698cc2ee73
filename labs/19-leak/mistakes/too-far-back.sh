# Give up every release since the first.
# fails: latest-good
kubectl rollout undo deployment {{ app }} --to-revision=1
