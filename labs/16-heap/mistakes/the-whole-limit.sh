# Give the heap all that the container has.
# fails: reports
# says: fits the limit when it is full
kubectl set env deployment reports JAVA_TOOL_OPTIONS=-Xmx{{ large }}m
