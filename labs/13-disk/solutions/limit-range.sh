# Give the whole namespace a default, and run the export as it is.
kubelab answer resource ephemeral-storage
kubelab answer condition DiskPressure
kubelab answer taint node.kubernetes.io/disk-pressure
kubectl create -f - <<END
apiVersion: v1
kind: LimitRange
metadata: {name: storage}
spec:
  limits: [{type: Container, default: {ephemeral-storage: {{ need }}Mi}}]
END
kubectl delete pod export
kubectl create -f export.yaml
