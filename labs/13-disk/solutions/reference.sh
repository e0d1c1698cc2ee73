# Give the container a storage limit, and run it again.
kubelab answer resource ephemeral-storage
kubelab answer condition DiskPressure
kubelab answer taint node.kubernetes.io/disk-pressure
kubectl delete pod export
kubectl set resources --local -f export.yaml --limits=ephemeral-storage={{ ceiling }}Mi --output=yaml | kubectl create -f -
