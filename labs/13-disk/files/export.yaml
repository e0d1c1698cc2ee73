# The export, with a bug: it never stops adding scratch files.
apiVersion: v1
kind: Pod
metadata:
  name: export
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: [sh, -c, "trap 'exit 143' TERM; while fallocate -l 24M /tmp/part-$((n += 1)); do sleep 1; done"]
      resources:
        requests:
          memory: 16Mi
        limits:
          memory: 64Mi
