# Let the old pods go first, then lower the request.
kubectl get events --field-selector type=Warning
kubelab answer reason FailedCreate
kubelab answer object ReplicaSet
kubectl exec deploy/web -- cat /sys/fs/cgroup/memory.current
kubectl patch deployment web --patch '{"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null}}}'
kubectl set resources deployment web --requests=memory={{ fit }}Mi
