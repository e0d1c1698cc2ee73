# Edit the file and leave the kubelet running.
# fails: threshold
# says: only when it starts
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}Mi/' /var/lib/kubelet/config.yaml
echo 'mergeDefaultEvictionSettings: true' >> /var/lib/kubelet/config.yaml
EOF
