# Headroom, and a second replica.
kubelab answer culprit coredns
kubectl set resources deployment coredns --requests=memory=96Mi --limits=memory=96Mi
kubectl scale deployment coredns --replicas=2
