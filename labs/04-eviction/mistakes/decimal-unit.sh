# Write M for Mi.
# fails: threshold
# says: counts in thousands
kubelab ssh <<'EOF'
sed -i 's/  memory.available: .*/  memory.available: {{ threshold }}M/' /var/lib/kubelet/config.yaml
echo 'mergeDefaultEvictionSettings: true' >> /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
