{% for name in ["db", "api"] %}
---
apiVersion: v1
kind: Pod
metadata: {name: {{ name }}}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(24) }}
      resources:
        limits: {cpu: 500m, memory: 64Mi}
{% endfor %}
