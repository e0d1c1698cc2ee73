# Read each one's cause from what it left behind.
for name in alder birch cedar hazel larch rowan; do
  evidence=$(kubectl get pod $name --ignore-not-found \
    --output=jsonpath='{.status.reason} {.status.conditions[*].reason} {.spec.containers[0].resources.limits.memory}')
  case $evidence in
    "") cause=quota ;;
    Evicted*) cause=pressure ;;
    *EvictionByEvictionAPI*) cause=eviction-api ;;
    *PreemptionByScheduler*) cause=preemption ;;
    *Gi) cause=node-oom ;;
    *) cause=limit ;;
  esac
  kubelab answer $name $cause
done
