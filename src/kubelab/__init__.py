"""Hands-on labs for Kubernetes resource failures, graded on a real kubelet."""
