# Divide by Allocatable.
# fails: prediction
# says: Allocatable
size=$(kubectl get nodes --output=jsonpath='{.items[0].status.allocatable.memory}' | tr -d Ki)
kubelab answer prediction $((1000 - 1000 * {{ predicted }} * 1024 / size))
