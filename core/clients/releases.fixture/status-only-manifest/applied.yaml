apiVersion: platform.example.com/v1
kind: XStore
metadata: { name: s, namespace: default }
status: { phase: Up }
