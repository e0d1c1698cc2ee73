# Change only the memory threshold.
# fails: defaults
# says: drops the defaults
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
