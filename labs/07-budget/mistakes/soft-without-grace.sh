# Set a soft threshold without a grace period.
# fails: thresholds
# says: grace period
kubelab ssh <<'EOF'
cat >> /var/lib/kubelet/config.yaml <<END
kubeReserved: {memory: {{ kube }}Mi}
systemReserved: {memory: {{ system }}Mi}
evictionHard: {memory.available: {{ hard }}Mi}
mergeDefaultEvictionSettings: true
evictionSoft: {memory.available: {{ soft }}Mi}
END
systemctl restart kubelet
EOF
