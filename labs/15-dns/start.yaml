apiVersion: v1
kind: ConfigMap
metadata: {name: coredns}
data:
  Corefile: |
    .:1053 {
        errors
        cache 3600
        file /etc/coredns/pool.zone pool.example
        forward . 10.96.0.10
    }
  pool.zone: |
    ; Every tenant's name leads to the whole pool of backends.
    $TTL 3600
    @ IN SOA dns.pool.example. admin.pool.example. 1 7200 3600 1209600 3600
{% for block in range(4) %}
    $GENERATE 1-250 * IN A 198.18.{{ block }}.$
{% endfor %}
---
apiVersion: v1
kind: Service
metadata: {name: dns}
spec:
  clusterIP: 10.96.0.11
  selector: {app: coredns}
  ports:
    - {name: dns, port: 53, targetPort: dns, protocol: UDP}
    - {name: dns-tcp, port: 53, targetPort: dns-tcp}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: coredns}
spec:
  replicas: 1
  selector:
    matchLabels: {app: coredns}
  template:
    metadata:
      labels: {app: coredns}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: coredns
          image: coredns:1.8.4
          ports: [{name: dns, containerPort: 1053, protocol: UDP}, {name: dns-tcp, containerPort: 1053}]
          startupProbe: {tcpSocket: {port: dns-tcp}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 120}
          volumeMounts: [{name: config, mountPath: /etc/coredns}]
          resources:
            requests: {memory: {{ limit }}Mi}
            limits: {memory: {{ limit }}Mi}
      volumes: [{name: config, configMap: {name: coredns}}]
---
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
          image: {{ app }}:5.1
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
      dnsPolicy: None
      dnsConfig:
        nameservers: [10.96.0.11]
        searches: [tenants.svc.cluster.local]
        options: [{name: timeout, value: "3"}, {name: attempts, value: "1"}]
      containers:
        - name: app
          image: load:1
          env:
            - {name: RATE, value: "5"}
            - {name: TARGETS, value: "http://{{ app }}/{% for region in ['eu', 'us', 'ap'] %} dns://{{ region }}-{{ '{%d}' % (tenants // 3) }}.pool.example{% endfor %}"}
          resources:
            requests: {memory: 16Mi}
