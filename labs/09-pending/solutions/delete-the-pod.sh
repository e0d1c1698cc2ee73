# Start with the defaults, delete notebook's pod, and lower archive's limit along with its request.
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
kubectl delete pods --selector=app=notebook
kubectl set resources deployment archive --requests=memory={{ use * 2 }}Mi --limits=memory={{ use * 2 }}Mi
kubelab answer holder deployment/archive
