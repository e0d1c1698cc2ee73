# A cap with little to spare.
kubelab ssh -- "echo 'podPidsLimit: {{ threads + 10 }}' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
kubelab answer signal PID.available
kubelab answer culprit {{ agent }}
kubectl delete pod --selector=app={{ agent }}
