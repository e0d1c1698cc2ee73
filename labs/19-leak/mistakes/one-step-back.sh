# The release before leaks too, at half the rate.
# fails: flat
# says: any limit in time
kubectl rollout undo deployment {{ app }}
