# Let the kubelet merge in its defaults, give the threshold in bytes, and tidy the evicted pod away.
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: "{{ threshold * 2**20 }}"/' /var/lib/kubelet/config.yaml
echo 'mergeDefaultEvictionSettings: true' >> /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
until kubectl get --raw /api/v1/nodes/node/proxy/healthz; do sleep 1; done
kubectl create -f hog.yaml
kubectl wait pod hog --for=jsonpath='{.status.reason}'=Evicted --timeout=120s
kubectl delete pod hog
kubelab answer victim pod/hog
kubelab answer taint node.kubernetes.io/memory-pressure:NoSchedule
