# One patch: three replicas, each with a request below its limit.
kubelab answer culprit CoreDNS
kubectl patch deployment coredns --patch '{"spec": {"replicas": 3, "template": {"spec": {"containers": [
  {"name": "coredns", "resources": {"limits": {"memory": "80Mi"}}}]}}}}'
