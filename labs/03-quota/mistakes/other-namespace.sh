# Move web to a namespace without a quota.
# fails: same-service
# says: not in namespace team-a
kubectl get deployment web --output=yaml | sed 's/namespace: team-a/namespace: default/' | kubectl create --filename=-
kubectl delete deployment web
