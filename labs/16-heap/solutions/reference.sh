# A smaller heap for the one, and a larger for the other.
kubelab answer ledger kernel
kubelab answer reports jvm
kubectl set env deployment ledger JAVA_TOOL_OPTIONS=-Xmx{{ ledger * 2 }}m
kubectl set env deployment reports JAVA_TOOL_OPTIONS=-Xmx{{ reports * 3 // 2 }}m
