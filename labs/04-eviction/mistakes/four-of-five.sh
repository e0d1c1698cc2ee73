# Forget one signal.
# fails: defaults
# says: imagefs.inodesFree
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
sed -i '/^evictionHard:/a\  nodefs.available: 10%\n  nodefs.inodesFree: 5%\n  imagefs.available: 15%' /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
