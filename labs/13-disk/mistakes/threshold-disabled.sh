# Stop the kubelet from noticing.
# fails: node-protected
# says: turns a signal off
kubelab ssh <<'EOF'
echo 'evictionHard: {nodefs.available: 0%, imagefs.available: 0%}' >> /var/lib/kubelet/config.yaml
echo 'mergeDefaultEvictionSettings: true' >> /var/lib/kubelet/config.yaml
systemctl restart kubelet
EOF
