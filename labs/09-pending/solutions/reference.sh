# Give back what archive never uses, set the defaults, and have notebook created anew.
kubelab answer holder archive
kubectl set resources deployment archive --requests=memory={{ use * 3 // 2 }}Mi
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
kubectl rollout restart deployment notebook
