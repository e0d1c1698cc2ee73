apiVersion: v1
kind: Service
metadata: {name: {{ app }}}
spec:
  selector: {app: {{ app }}}
  ports: [{port: 80, targetPort: http}]
---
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
          image: {{ app }}:3.0
          env:
            - {name: WORKERS, value: "{{ workers }}"}
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {tcpSocket: {port: http}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 120}
          resources:
            requests: {memory: {{ limit }}Mi}
            limits: {memory: {{ limit }}Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: load}
spec:
  replicas: 1
  selector:
    matchLabels: {app: load}
  template:
    metadata:
      labels: {app: load}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: load:1
          env:
            - {name: RATE, value: "5"}
            - {name: TARGETS, value: "http://{{ app }}/"}
          resources:
            requests: {memory: 16Mi}
