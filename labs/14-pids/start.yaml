apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ app }}}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ app }}}
  template:
    metadata:
      labels: {app: {{ app }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: {{ app }}:1.8
          resources:
            requests: {memory: 48Mi}
            limits: {memory: 48Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ agent }}}
spec:
  replicas: 0 # start.py scales it up once the other one runs
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: {{ agent }}}
  template:
    metadata:
      labels: {app: {{ agent }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists}]
      containers:
        - name: app
          image: {{ agent }}:3.2
          resources:
            requests: {memory: 96Mi}
            limits: {memory: 96Mi}
