# Set the limit just above the peak.
# fails: limit
# says: peak plus
kubectl set resources deployment report-generator --requests=memory={{ need + 4 }}Mi --limits=memory={{ need + 8 }}Mi
