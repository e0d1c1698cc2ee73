apiVersion: v1
kind: ResourceQuota
metadata: {name: production}
spec:
  hard: {requests.memory: 1Gi}
---
{% for name, has in [("cart", cart), ("search", search), ("checkout", checkout)] %}
apiVersion: v1
kind: Service
metadata: {name: {{ name }}}
spec:
  selector: {app: {{ name }}}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ name }}}
spec:
  replicas: {{ 0 if has == "leak" else 1 }} # start.py brings the release that leaks
  selector:
    matchLabels: {app: {{ name }}}
  template:
    metadata:
      labels: {app: {{ name }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: {{ name }}:1.{{ 4 if has == "leak" else 5 }}
          env:
            - {name: WORKERS, value: "{{ 8 if has == 'workers' else 2 }}"}
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {tcpSocket: {port: http}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 120}
          volumeMounts: [{name: cache, mountPath: /cache}]
          resources:
            requests:
              cpu: {{ "500" if has == "cpu" else "50m" }}
              memory: {{ "96Gi" if has == "quota" else "96Mi" }}
            limits: {memory: {{ "96Gi" if has == "quota" else "96Mi" }}}
      volumes: [{name: cache, emptyDir: {medium: Memory}}]
---
{% endfor %}
apiVersion: v1
kind: Service
metadata: {name: front}
spec:
  selector: {app: front}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 1
  selector:
    matchLabels: {app: front}
  template:
    metadata:
      labels: {app: front}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: front:1.5
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {tcpSocket: {port: http}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 120}
          resources:
            requests: {memory: 32Mi}
            limits: {memory: 32Mi}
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
            - {name: RATE, value: "2"}
            - {name: TARGETS, value: "http://front/cart http://front/search http://front/checkout"}
          resources:
            requests: {memory: 16Mi}
