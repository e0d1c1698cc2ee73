# The nightly batch job.
apiVersion: v1
kind: Pod
metadata:
  name: report
spec:
  priorityClassName: standard
  restartPolicy: Never
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold(4) }}
      resources:
        requests: {memory: 400Mi}
