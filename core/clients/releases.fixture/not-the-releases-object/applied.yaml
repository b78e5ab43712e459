---
# Source: issuer/templates/all.yaml
apiVersion: v1
kind: ConfigMap
metadata: { name: issuer-extra }
data: { a: b }

---
# Source: issuer/templates/all.yaml
apiVersion: apps/v1
kind: Deployment
metadata: { name: issuer }
spec:
  selector: { matchLabels: { app: issuer } }
  template:
    metadata: { labels: { app: issuer } }
    spec:
      containers:
        - name: app
          image: registry.example.com/issuer:1.0
          args: [--v=2, --solver-image=registry.example.com/solver:1.0]
