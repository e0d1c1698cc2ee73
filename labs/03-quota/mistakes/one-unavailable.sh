# Allow one unavailable pod, which the missing replica already is.
# fails: replicas
# says: deadlocked
kubectl patch deployment web --patch '{"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": 1}}}}'
kubectl set resources deployment web --requests=memory={{ fit }}Mi
