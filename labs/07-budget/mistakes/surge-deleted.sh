# Delete the surge by hand.
# fails: surge
# says: has not evicted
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
kubectl delete pod surge
