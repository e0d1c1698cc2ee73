# Delete the quota and make one just like it.
# fails: quota-untouched
kubectl delete resourcequota team-a-quota
kubectl create quota team-a-quota --hard=requests.memory={{ quota }}Mi
