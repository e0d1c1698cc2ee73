# Read the class from the status and the score from process 1, then apply the kubelet's formula.
for pod in api worker batch; do
  kubelab answer $pod.qos "$(kubectl get pod $pod --output=jsonpath='{.status.qosClass}')"
  kubelab answer $pod.oom_score_adj "$(kubectl exec $pod -- cat /proc/1/oom_score_adj)"
done
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer prediction $((1000 - 1000 * {{ predicted }} * 1024 / size))
