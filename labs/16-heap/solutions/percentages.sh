# Heaps that follow the limits.
kubelab answer ledger kernel
kubelab answer reports jvm
kubectl set env deployment ledger JAVA_TOOL_OPTIONS=-XX:MinRAMPercentage=50
kubectl set env deployment reports JDK_JAVA_OPTIONS=-XX:MaxRAMPercentage=60
