apiVersion: v1
kind: ConfigMap
metadata: { name: flags, namespace: shop }
data: { a: "1" }
