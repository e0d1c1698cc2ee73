apiVersion: v1
kind: Namespace
metadata: {name: kubelab}
{% for namespace, name, resources in [
  ("qos", "api", {"limits": {"cpu": "500m", "memory": "128Mi"}}),
  ("qos", "worker", {"requests": {"memory": request ~ "Mi"}}),
  ("qos", "batch", {}),
  ("kubelab", "prediction", {"requests": {"memory": predicted ~ "Mi"}}),
] %}
---
apiVersion: v1
kind: Pod
metadata: {name: {{ name }}, namespace: {{ namespace }}}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(8) }}
      resources: {{ resources | tojson }}
{% endfor %}
