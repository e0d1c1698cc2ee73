# Take the limit for the peak.
# fails: peak
# says: where the kernel stopped it
kubelab answer peak {{ limit }}Mi
