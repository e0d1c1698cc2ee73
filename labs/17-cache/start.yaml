apiVersion: v1
kind: Service
metadata: {name: {{ dying }}}
spec:
  selector: {app: {{ dying }}}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ dying }}}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ dying }}}
  template:
    metadata:
      labels: {app: {{ dying }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: {{ dying }}:2.4
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {tcpSocket: {port: http}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 120}
          volumeMounts: [{name: cache, mountPath: /cache}]
          resources:
            requests: {memory: {{ limit }}Mi}
            limits: {memory: {{ limit }}Mi}
      volumes: [{name: cache, emptyDir: {medium: Memory}}]
---
apiVersion: v1
kind: Service
metadata: {name: {{ living }}}
spec:
  selector: {app: {{ living }}}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ living }}}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ living }}}
  template:
    metadata:
      labels: {app: {{ living }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: {{ living }}:1.1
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
            - {name: RATE, value: "3"}
            - {name: TARGETS, value: "http://{{ dying }}/ http://{{ living }}/"}
          resources:
            requests: {memory: 16Mi}
