# Work both figures out from the capacity, set the budget, and let the kubelet judge the surge.
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer allocatable $((size / 1024 - {{ kube }} - {{ system }} - {{ hard }}))Mi
kubelab answer limit $((size / 1024 - {{ kube }} - {{ system }}))Mi
kubelab ssh <<'EOF'
cat >> /var/lib/kubelet/config.yaml <<END
kubeReserved: {memory: {{ kube }}Mi}
systemReserved: {memory: {{ system }}Mi}
evictionHard: {memory.available: {{ hard }}Mi}
mergeDefaultEvictionSettings: true
evictionSoft: {memory.available: {{ soft }}Mi}
evictionSoftGracePeriod: {memory.available: {{ grace }}s}
END
systemctl restart kubelet
EOF
until kubectl get --raw /api/v1/nodes/node/proxy/healthz; do sleep 1; done
kubectl create -f surge.yaml
until kubectl logs surge | grep "survived it"; do sleep 3; done
