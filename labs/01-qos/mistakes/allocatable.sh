# Divide by Allocatable.
# fails: prediction
# says: Allocatable
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer prediction $((1000 - 1000 * {{ predicted }} * 1024 / (size - 100 * 1024))) # less the default threshold
