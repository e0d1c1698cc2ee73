# Fix the template of a paused rollout.
# fails: report
kubectl rollout pause deployment report-generator
kubectl set resources deployment report-generator --requests=memory={{ need + 8 }}Mi --limits=memory={{ need * 13 // 10 }}Mi
