# Shrink CoreDNS by taking its cache away.
# fails: same-clients
# says: configuration
kubectl get configmap coredns --output=json | sed 's/cache 3600//' | kubectl replace --filename=-
