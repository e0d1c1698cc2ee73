# Shrink the heap below the records.
# fails: ledger
# says: restart count
kubectl set env deployment ledger JAVA_TOOL_OPTIONS=-Xmx{{ ledger // 2 }}m
