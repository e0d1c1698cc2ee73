# Round the division.
# fails: prediction
# says: never rounds up
size=$(kubelab ssh -- awk '/MemTotal/ {print $2}' /proc/meminfo) # the capacity, in Ki
kubelab answer prediction $((1000 - (1000 * {{ predicted }} * 1024 + size / 2) / size))
