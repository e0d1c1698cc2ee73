# Give the report the database's class.
# fails: polite
# says: nothing is
kubectl create priorityclass database --value={{ high - 10 }}
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "database"}}}}'
kubectl rollout status deployment db
sed 's/priorityClassName: .*/priorityClassName: database/' report.yaml | kubectl create -f -
kubectl wait pod report --for=condition=Ready --timeout=120s
