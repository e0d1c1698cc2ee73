# Give only the default limit.
# fails: defaults
# says: it is the limit
kubectl create -f - <<EOF
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec:
  limits:
    - type: Container
      default: {memory: {{ limit }}Mi}
EOF
