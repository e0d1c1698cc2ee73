# Turn the customers away.
# fails: same-clients
# says: env changed
kubectl set env deployment load RATE=1
