apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: database}
value: 1000
---
apiVersion: v1
kind: Pod
metadata: {name: db}
spec:
  priorityClassName: database
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(8) }}
      resources:
        limits: {cpu: 500m, memory: 64Mi, ephemeral-storage: 64Mi}
