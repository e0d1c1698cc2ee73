apiVersion: v1
kind: ResourceQuota
metadata: {name: team-a-quota}
spec:
  hard: {requests.memory: {{ quota }}Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      containers:
        - name: app
          image: busybox:1.37
          command: {{ hold(use) }}
          resources:
            requests: {memory: {{ request }}Mi}
