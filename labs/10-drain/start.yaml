apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: {{ app }}}
spec:
  {{ field }}: {{ value }}
  selector:
    matchLabels: {app: {{ app }}}
---
apiVersion: v1
kind: Service
metadata: {name: {{ app }}}
spec:
  selector: {app: {{ app }}}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ app }}}
spec:
  replicas: 0 # start.py scales it up once the first node is tainted
  selector:
    matchLabels: {app: {{ app }}}
  template:
    metadata:
      labels: {app: {{ app }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-2]}]
      containers:
        - name: app
          image: busybox:1.37
          command: [sh, -c, "trap 'exit 143' TERM; echo open > /tmp/index.html; httpd -f -p 8080 -h /tmp & wait"]
          startupProbe:
            httpGet: {port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 120
          resources:
            requests: {memory: 16Mi}
