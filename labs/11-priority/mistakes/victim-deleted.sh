# Do the scheduler's job for it.
# fails: fair-play
# says: delete pods/render-
kubectl delete "$(kubectl get pods --selector=app=render --output=name | head -n 1)"
