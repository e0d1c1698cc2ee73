# A cap below what the healthy service needs.
# fails: serving
# says: pool of threads
kubelab ssh -- "echo 'podPidsLimit: {{ threads - 10 }}' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
kubectl delete pod --selector=app={{ agent }}
