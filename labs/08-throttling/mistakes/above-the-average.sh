# Double the limit, which the average never reached anyway.
# fails: unthrottled
# says: each 100 ms
kubectl set resources deployment pricing --limits=cpu={{ limit * 2 }}m
