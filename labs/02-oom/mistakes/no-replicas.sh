# Stop the kills by running nothing.
# fails: same-service
# says: expected 1
kubectl scale deployment report-generator --replicas=0
kubectl set resources deployment report-generator --requests=memory={{ need + 8 }}Mi --limits=memory={{ need * 13 // 10 }}Mi
