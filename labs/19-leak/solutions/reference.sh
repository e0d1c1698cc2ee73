# Go back to the last revision that does not leak. They count from 1.
kubelab answer minutes {{ (1048576 / (5 * leak) / 60) | round | int }}
kubectl rollout undo deployment {{ app }} --to-revision={{ good + 1 }}
