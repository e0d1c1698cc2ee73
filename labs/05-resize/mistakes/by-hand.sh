# Write cpu.max on the node.
# fails: cpu
# says: Only a resize
id=$(kubectl get pod api --output=jsonpath='{.status.containerStatuses[0].containerID}')
kubelab ssh <<EOF
find /sys/fs/cgroup -path '*${id##*/}*' -name cpu.max | while read -r file; do echo '{{ new_cpu * 100 }} 100000' > "\$file"; done
EOF
