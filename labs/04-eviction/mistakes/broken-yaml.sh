# Break the file, so that the kubelet cannot start.
# fails: threshold
# says: failed to load kubelet config file
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: [{{ threshold }}Mi/' /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
