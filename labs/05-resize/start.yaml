apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(8) }}
      resources:
        limits: {cpu: {{ cpu }}m, memory: 64Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: worker}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
{% for name in ["cache", "queue"] %}
    - name: {{ name }}
      image: busybox:1.37
      command: {{ hold(8) }}
      resources:
        requests: {memory: 32Mi}
        limits: {memory: {{ memory }}Mi}
      resizePolicy:
        - {resourceName: cpu, restartPolicy: {{ "NotRequired" if name == restarts else "RestartContainer" }}}
        - {resourceName: memory, restartPolicy: {{ "RestartContainer" if name == restarts else "NotRequired" }}}
{% endfor %}
