# Put the next kill off.
# fails: flat
# says: growth
kubectl set resources deployment {{ app }} --requests=memory=512Mi --limits=memory=512Mi
