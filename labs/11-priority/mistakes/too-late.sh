# Free the room before the report is in line.
# fails: first-in-line
# says: not in line
kubectl create priorityclass database --value={{ high - 10 }}
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "database"}}}}'
kubectl rollout status deployment db
kubectl delete pod migration
kubectl rollout status deployment render
kubectl create priorityclass report --value={{ low + 10 }} --preemption-policy=Never
sed 's/priorityClassName: .*/priorityClassName: report/' report.yaml | kubectl create -f -
