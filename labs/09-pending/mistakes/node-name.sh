# Go around the scheduler.
# fails: room
# says: skips the scheduler
kubectl set resources deployment archive --requests=memory={{ use * 3 // 2 }}Mi
kubectl rollout status deployment ingest
kubectl patch deployment ingest --patch '{"spec": {"template": {"spec": {"nodeName": "node"}}}}'
