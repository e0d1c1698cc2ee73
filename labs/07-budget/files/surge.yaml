# Takes memory for 8 seconds, gives it back, then takes it for good. ConfigMap surge says how much.
apiVersion: v1
kind: Pod
metadata:
  name: surge
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command:
        - sh
        - -c
        - |
          trap 'exit 143' TERM
          take() { dd if=/dev/zero bs=${MIB}M count=1 | { cmp -s -n 1 - /dev/zero && echo "$1"; sleep "$2"; }; }
          { take "short spike" 8; echo "survived it"; sleep 12; take "lasting use" inf; } &
          wait
      envFrom:
        - configMapRef: {name: surge}
      resources:
        requests: {memory: 16Mi}
