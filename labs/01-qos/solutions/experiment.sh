# Run a pod with that request and read its score, and type the answers into the file.
kubectl run trial --image=busybox:1.37 --dry-run=client --output=yaml -- sleep inf |
  kubectl set resources --local --filename=- --requests=memory={{ predicted }}Mi --output=yaml | kubectl create --filename=-
kubectl wait pod trial --for=condition=Ready --timeout=120s
cat > answers.yaml <<EOF
api: {qos: guaranteed, oom_score_adj: -997}
worker: {qos: burstable, oom_score_adj: $(kubectl exec worker -- cat /proc/1/oom_score_adj)}
batch: {qos: best effort, oom_score_adj: 1000}
prediction: $(kubectl exec trial -- cat /proc/1/oom_score_adj)
EOF
