# start.py makes the pods one at a time, so that each dies of its own cause.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000
