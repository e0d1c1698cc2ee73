# Write every threshold out, in other units, and read both figures off the node.
kubelab ssh <<'EOF'
cat >> /var/lib/kubelet/config.yaml <<END
kubeReserved: {memory: {{ kube }}Mi}
systemReserved: {memory: {{ system }}Mi}
evictionHard: {memory.available: {{ hard * 1024 }}Ki, nodefs.available: 10%, nodefs.inodesFree: 5%, imagefs.available: 15%, imagefs.inodesFree: 5%}
evictionSoft: {memory.available: "{{ soft * 2**20 }}"}
evictionSoftGracePeriod: {memory.available: 0m{{ grace }}s}
END
systemctl restart kubelet
EOF
until kubectl get --raw /api/v1/nodes/node/proxy/healthz; do sleep 1; done
kubectl create -f surge.yaml
kubectl wait pod surge --for=jsonpath='{.status.reason}'=Evicted --timeout=180s
kubectl delete pod surge
kubelab answer allocatable "$(kubectl get node node --output=jsonpath='{.status.allocatable.memory}')"
kubelab answer limit "$(kubelab ssh 'cat $(find /sys/fs/cgroup -name "*kubepods.slice")/memory.max')"
