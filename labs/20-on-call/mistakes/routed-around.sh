# Ask only for what works.
# fails: within-the-rules
# says: env changed
kubectl set env deployment load TARGETS=http://front/search
