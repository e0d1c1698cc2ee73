# Give the hog a limit, so that the kernel gets it first.
# fails: eviction
# says: has not evicted
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
echo 'mergeDefaultEvictionSettings: true' >> /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
until kubectl get --raw /api/v1/nodes/node/proxy/healthz; do sleep 1; done
kubectl set resources --local -f hog.yaml --limits=memory=64Mi --output=yaml | kubectl create -f -
