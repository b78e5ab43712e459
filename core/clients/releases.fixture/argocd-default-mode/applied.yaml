apiVersion: apps/v1
kind: Deployment
metadata: { name: search, namespace: shop }
spec:
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers: [{ name: app, image: "registry.example.com/web:2" }]
