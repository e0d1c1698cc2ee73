# Name a signal, but turn it off.
# fails: defaults
# says: turns a signal off
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
sed -i '/^evictionHard:/a\  nodefs.available: 10%\n  nodefs.inodesFree: 5%\n  imagefs.available: 15%\n  imagefs.inodesFree: 0%' /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
