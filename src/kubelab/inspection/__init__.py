"""`kubelab inspect`: a snapshot, from a cluster or from files, becomes a report, which is printed."""
