# Set the cap, and expect it to reach a pod that already runs.
# fails: contained
# says: pids.max
kubelab ssh -- "echo 'podPidsLimit: 200' >> /var/lib/kubelet/config.yaml && systemctl restart kubelet"
