# A BestEffort pod that takes nearly all of the node's free memory. ConfigMap hog says how much that is.
apiVersion: v1
kind: Pod
metadata:
  name: hog
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 3
  containers:
    - name: app
      image: busybox:1.37
      command: {{ hold("MIB") }}
      envFrom:
        - configMapRef: {name: hog}
