# Delete worker and create it with more memory.
# fails: worker-in-place
# says: new pod
kubectl get pod worker --output=yaml | sed 's/memory: {{ memory }}Mi/memory: {{ new_memory }}Mi/' | kubectl replace --force --filename=-
