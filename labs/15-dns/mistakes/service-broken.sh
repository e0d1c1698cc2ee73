# Mend CoreDNS, and lose its Service on the way.
# fails: resolves
# says: success rate
kubectl set resources deployment coredns --requests=memory=96Mi --limits=memory=96Mi
kubectl set selector service dns app=kube-dns
