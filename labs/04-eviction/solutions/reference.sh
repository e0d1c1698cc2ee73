# Write all five thresholds out, restart the kubelet, and let it evict the hog.
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
sed -i '/^evictionHard:/a\  nodefs.available: 10%\n  nodefs.inodesFree: 5%\n  imagefs.available: 15%\n  imagefs.inodesFree: 5%' /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
until kubectl get --raw /api/v1/nodes/node/proxy/healthz; do sleep 1; done
kubectl create -f hog.yaml
kubectl wait pod hog --for=jsonpath='{.status.reason}'=Evicted --timeout=120s
kubelab answer victim hog
kubectl wait node --all --for=jsonpath='{.spec.taints[0].key}' --timeout=60s
kubelab answer taint "$(kubectl get nodes --output=jsonpath='{.items[0].spec.taints[0].key}')"
