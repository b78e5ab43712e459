apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: xstores.platform.example.com
spec:
  group: platform.example.com
  scope: Namespaced
  names:
    kind: XStore
    plural: xstores
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: integer
            status:
              type: object
              properties:
                endpoint:
                  type: string
                phase:
                  type: string
