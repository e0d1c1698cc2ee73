# Name one hard threshold, and lose the rest.
# fails: thresholds
# says: drops the defaults
kubelab ssh <<'EOF'
cat >> /var/lib/kubelet/config.yaml <<END
kubeReserved: {memory: {{ kube }}Mi}
systemReserved: {memory: {{ system }}Mi}
evictionHard: {memory.available: {{ hard }}Mi}
evictionSoft: {memory.available: {{ soft }}Mi}
evictionSoftGracePeriod: {memory.available: {{ grace }}s}
END
systemctl restart kubelet
EOF
