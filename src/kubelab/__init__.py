"""Hands-on labs for Kubernetes resource failures, graded on a real kubelet."""

import sys

if sys.version_info < (3, 15):  # noqa: UP036 (an environment that was made for an older release)
    sys.exit("kubelab needs Python 3.15. Install that, then run `make list` in the checkout, or pip in a new venv.")
