# Turn it off and on again.
# fails: restored
kubectl delete pods --selector='app in (cart, search, checkout)'
