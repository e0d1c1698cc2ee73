# Have the kernel kill one worker at a time, so that no restart shows.
# fails: serves
# says: oom_kill in memory.events
kubelab ssh -- "echo 'singleProcessOOMKill: true' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
kubectl delete pod --selector=app={{ app }}
