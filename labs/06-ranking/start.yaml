apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: elevated}
value: {{ priorities | max }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: keep-all}
spec:
  maxUnavailable: 0
  selector:
    matchLabels: {app: ranked}
{% for name in names | sort %}
{% set place = names.index(name) %}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ name }}
  labels: {app: ranked}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
{% if priorities[place] %}
  priorityClassName: elevated
{% endif %}
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(holds[place]) }}
{% if classes[place] == "Guaranteed" %}
      resources:
        limits: {cpu: 500m, memory: {{ requests[place] }}Mi}
{% elif classes[place] == "Burstable" %}
      resources:
        requests: {memory: {{ requests[place] }}Mi}
{% endif %}
{% endfor %}
