# One busy thread needs a whole CPU, and the request decides who wins.
kubelab answer counter nr_throttled
kubelab answer quota "$(kubectl exec deploy/pricing -- cut -d' ' -f1 /sys/fs/cgroup/cpu.max)"
kubectl set resources deployment pricing --requests=cpu={{ neighbour * 2 }}m --limits=cpu=1
