---
# Source: keeper/templates/w.yaml
apiVersion: v1
kind: Secret
metadata: { name: pull }
type: kubernetes.io/dockerconfigjson
data: { .dockerconfigjson: e30= }
---
# Source: keeper/templates/w.yaml
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: keeper-main }
spec: { leaseTransitions: 0 }
---
# Source: keeper/templates/w.yaml
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: keeper-certs }
spec: { leaseTransitions: 0 }
