{% for name, holds, asks in [("archive", use, held), ("notebook", 4, 0), ("ingest", 12, ingest)] %}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ name }}}
spec:
  replicas: {{ 0 if name == "ingest" else 1 }} # start.py scales ingest up once its room is taken
  selector:
    matchLabels: {app: {{ name }}}
  template:
    metadata:
      labels: {app: {{ name }}}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      containers:
        - name: app
          image: busybox:1.37
          command: {{ hold(holds) }}
{% if asks %}
          resources:
            requests: {memory: {{ asks }}Mi}
            limits: {memory: {{ asks }}Mi}
{% endif %}
{% endfor %}
