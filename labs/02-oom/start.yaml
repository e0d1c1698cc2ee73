apiVersion: apps/v1
kind: Deployment
metadata: {name: report-generator}
spec:
  replicas: 1
  selector:
    matchLabels: {app: report-generator}
  template:
    metadata:
      labels: {app: report-generator}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      containers:
        - name: app
          image: busybox:1.37
          command: {{ hold(need, "report written") }}
          resources:
            requests: {memory: {{ request }}Mi}
            limits: {memory: {{ limit }}Mi}
