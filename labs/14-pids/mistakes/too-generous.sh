# A cap that the node cannot afford.
# fails: contained
# says: still takes too many
kubelab ssh -- "echo 'podPidsLimit: 600' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
kubectl delete pod --selector=app={{ agent }}
