---
apiVersion: batch/v1
kind: Job
metadata:
  name: issuer-migrate
  annotations: { helm.sh/hook: "pre-install,pre-upgrade" }
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers: [{ name: migrate, image: "registry.example.com/issuer:2.0" }]
