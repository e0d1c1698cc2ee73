# One class that preempts, and one that only queues.
kubectl create priorityclass database --value={{ high - 10 }}
kubectl patch deployment db --patch '{"spec": {"template": {"spec": {"priorityClassName": "database"}}}}'
kubectl rollout status deployment db
kubectl create priorityclass report --value={{ low + 10 }} --preemption-policy=Never
sed 's/priorityClassName: .*/priorityClassName: report/' report.yaml | kubectl create -f -
kubectl delete pod migration
