# Round the division.
# fails: prediction
# says: never rounds up
size=$(kubectl get nodes --output=jsonpath='{.items[0].status.capacity.memory}' | tr -d Ki)
kubelab answer prediction $((1000 - (1000 * {{ predicted }} * 1024 + size / 2) / size))
