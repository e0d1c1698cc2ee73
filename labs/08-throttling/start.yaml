apiVersion: apps/v1
kind: Deployment
metadata: {name: pricing}
spec:
  replicas: 1
  selector:
    matchLabels: {app: pricing}
  template:
    metadata:
      labels: {app: pricing}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      containers:
        - name: app
          image: busybox:1.37
          # A burst is 250 ms by the clock, so that it wants one whole CPU on a machine of any speed.
          command:
            - sh
            - -c
            - |
              trap 'exit 143' TERM
              clock() { read -r now rest < /proc/uptime; now=${now%.*}${now#*.}; }
              echo ready
              while :; do
                clock; end=$((now + 25)); priced=0
                while clock; [ "$now" -lt "$end" ]; do priced=$((priced + 1)); done
                echo "priced $priced baskets in this burst"
                sleep 0.7
              done
          resources:
            requests: {cpu: 20m, memory: 16Mi}
            limits: {cpu: {{ limit }}m, memory: 32Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: indexer}
spec:
  replicas: 1
  selector:
    matchLabels: {app: indexer}
  template:
    metadata:
      labels: {app: indexer}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 3
      containers:
        - name: app
          image: busybox:1.37
          command: [sh, -c, "trap 'exit 143' TERM; echo ready; while :; do :; done"]
          resources:
            requests: {cpu: {{ neighbour }}m, memory: 16Mi}
            limits: {cpu: 500m, memory: 32Mi}
