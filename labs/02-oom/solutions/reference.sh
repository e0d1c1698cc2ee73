# Measure under a generous limit, then set a request just above the peak and a limit with headroom.
kubectl set resources deployment report-generator --limits=memory=1Gi
kubectl rollout status deployment report-generator --timeout=120s
until kubectl logs deploy/report-generator | grep 'report written'; do sleep 1; done
kubelab answer peak "$(kubectl exec deploy/report-generator -- cat /sys/fs/cgroup/memory.peak)"
kubectl set resources deployment report-generator --requests=memory={{ need + 8 }}Mi --limits=memory={{ need * 13 // 10 }}Mi
