apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: ledger:4.0
          env:
            - {name: JAVA_TOOL_OPTIONS, value: "-Xms{{ small }}m -Xmx{{ small }}m"}
          resources:
            requests: {memory: {{ small }}Mi}
            limits: {memory: {{ small }}Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: reports:2.7
          resources:
            requests: {memory: {{ large }}Mi}
            limits: {memory: {{ large }}Mi}
