# Expect the LimitRange to change a running pod.
# fails: notebook
# says: when a pod is created
kubectl create -f - <<EOF
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec:
  limits:
    - type: Container
      defaultRequest: {memory: {{ request }}Mi}
      default: {memory: {{ limit }}Mi}
EOF
