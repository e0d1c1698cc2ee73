# Delete api and create it with more CPU.
# fails: api-in-place
# says: new pod
kubectl get pod api --output=yaml | sed 's/cpu: {{ cpu }}m/cpu: {{ new_cpu }}m/' | kubectl replace --force --filename=-
