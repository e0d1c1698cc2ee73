# Cap every pod, and replace the one that was made without a cap.
kubelab answer signal pid.available
kubelab answer culprit {{ agent }}
kubelab ssh -- "echo 'podPidsLimit: 200' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
kubectl delete pod --selector=app={{ agent }}
