# Queue the report first, and name db's class before it exists.
kubectl create priorityclass report --value={{ low + 1 }} --preemption-policy=Never
sed 's/priorityClassName: .*/priorityClassName: report/' report.yaml | kubectl create -f -
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "database"}}}}'
sleep 3
kubectl create priorityclass database --value={{ low + 2 }}
kubectl rollout status deployment db
kubectl delete pod migration
