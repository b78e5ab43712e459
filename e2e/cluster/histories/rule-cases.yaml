# Writes that set off each check of the rule tables, by kind. Each part of a case is a JSON merge patch.
# The kind's seed is created with `create` laid over it. Then `status` goes to its status, and `body` to its `subresource`.
# LONG stands for 256 KiB of text.
APIService:
  - {create: {spec: {service: {namespace: absent, name: a}, caBundle: YQ==, insecureSkipTLSVerify: true}}}
  - {create: {spec: {version: a}}}
  - {create: {spec: null}}
  - {create: {spec: {caBundle: YQ==}}}
  - {create: {spec: {insecureSkipTLSVerify: true}}}
  - {create: {spec: {service: {name: a, namespace: absent}, caBundle: YR==, insecureSkipTLSVerify: true}}}
CSIDriver:
  - {body: {spec: {podInfoOnMount: true, fsGroupPolicy: None}}}
  - {body: {spec: {attachRequired: false}}}
  - {create: {spec: {tokenRequests: [{audience: a}, {audience: a}]}}}
  - {body: {spec: {volumeLifecycleModes: [Ephemeral]}}}
CSINode:
  - {create: {spec: {drivers: [{name: a, nodeID: c}, {name: a, nodeID: a}]}}}
  - {body: {spec: {drivers: [{name: a, nodeID: c, allocatable: {}}]}}}
  - {create: {spec: {drivers: [{name: a, nodeID: a, topologyKeys: [a, a]}]}}}
CSIStorageCapacity:
  - {body: {nodeTopology: {}}}
  - {body: {storageClassName: b}}
CertificateSigningRequest:
  - {status: {status: {certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMzZBREFnRUNBaFFCclZNOTVhajZUS1MvQ1o4R3dQT24rRnl2cXpBRkJnTXJaWEF3RERFS01BZ0cKQTFVRUF3d0JZVEFlRncweU56QXhNREl3T1RJNU1EZGFGdzB5TnpBeE1ETXdPVEk1TURkYU1Bd3hDakFJQmdOVgpCQU1NQVdFd0tqQUZCZ01yWlhBRElRRCt5dlZYZElQVjQzY3hDc25rQ3c0bEcyM3Y3U2ZHd3lrdy9wQkpmUUVKCnVxTlRNRkV3SFFZRFZSME9CQllFRkFZRHdHYllHajZ1WjZEZHA3bHdrOXY3K1RBT01COEdBMVVkSXdRWU1CYUEKRkFZRHdHYllHajZ1WjZEZHA3bHdrOXY3K1RBT01BOEdBMVVkRXdFQi93UUZNQU1CQWY4d0JRWURLMlZ3QTBFQQpFOGFoYTBGdjFzR3JLd0o1YytYWXZWOW1Sek1WOVkvcnZkTmhrT1V1ZXRycWVhWUpxTklPMzQ1cG9KeTZoeGJQClpuQVQxZlZVQWxha2pJbzJRK3FFRGc9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==}}, subresource: status, body: {status: {certificate: null}}}
  - {create: {spec: {request: YQ==}}}
  - {subresource: status, body: {status: {conditions: [{type: Failed, status: 'False'}]}}}
  - {subresource: status, body: {status: {conditions: [{type: b, status: 'False'}, {type: b, status: 'True'}]}}}
  - {subresource: status, body: {status: {conditions: [{type: Approved, status: 'True'}]}}}
  - {create: {spec: {usages: [client auth, client auth]}}}
  - {subresource: status, body: {status: {certificate: Yg==}}}
ClusterRole:
  - {create: {rules: [{verbs: [get], nonResourceURLs: [/a], resourceNames: [a]}]}}
  - {create: {aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: app, values: [c]}]}]}}}
ClusterRoleBinding:
  - {create: {subjects: [{kind: ServiceAccount, name: a, apiGroup: rbac.authorization.k8s.io, namespace: a}]}}
  - {body: {roleRef: {name: b}}}
  - {create: {subjects: [{kind: ServiceAccount, name: a}]}}
  - {create: {subjects: [{kind: User, name: a, apiGroup: -a}]}}
  - {create: {subjects: [{kind: ServiceAccount, name: -a, namespace: a}]}}
ConfigMap:
  - {create: {data: {a: LONG, b: LONG, c: LONG}, binaryData: {d: LONG, e: LONG}}}
  - {create: {data: {a b: a, ..a: a}}}
  - {create: {data: {c: a}, binaryData: {c: YWJj}}}
  - {create: {data: {a.b: a}, immutable: true}, body: {data: {a.b: null}, immutable: null}}
  - {create: {data: null, immutable: true}, body: {binaryData: {a: Yg==}}}
ControllerRevision:
  - {body: {data: null}}
  - {body: {data: {a: 2}}}
CronJob:
  - {create: {spec: {schedule: '* * * *', jobTemplate: {spec: {manualSelector: true}}}}}
  - {create: {spec: {schedule: 60 * * * *}}}
  - {create: {spec: {schedule: 0 0 0 * *}}}
  - {create: {spec: {schedule: '@sometimes'}}}
  - {create: {spec: {schedule: CRON_TZ=UTC 0 * * * *}}}
  - {create: {spec: {schedule: '*/5 1-3,7 ? JAN mon-fri'}}}
  - {create: {spec: {jobTemplate: {spec: {template: null}}}}}
  - {create: {spec: {jobTemplate: {spec: {maxFailedIndexes: 0}}}}}
  - {create: {spec: {jobTemplate: {spec: {selector: {}}}}}}
  - {create: {spec: {jobTemplate: {spec: {backoffLimitPerIndex: 0}}}}}
  - {create: {spec: {jobTemplate: {spec: {successPolicy: {}}}}}}
  - {create: {spec: {jobTemplate: {spec: {podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: NotIn, values: [10, 1]}, onPodConditions: [{type: a}]}]}}}}}}
CustomResourceDefinition:
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, maxProperties: 9}}, subresources: {status: {}}}]}}}
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}, subresources: {scale: {specReplicasPath: .a, statusReplicasPath: a, labelSelectorPath: .a}}}]}}}
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}, {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}, additionalPrinterColumns: [{}, {name: a, type: a, format: a, jsonPath: a}], subresources: {scale: {}}}]}}}
  - {status: {status: {storedVersions: [v1, v2]}}, body: {metadata: {labels: {a: a}}}}
  - {create: {metadata: {name: things.a.k8s.io}, spec: {group: a.k8s.io}}}
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: text}, b: {type: array, uniqueItems: true}, c: {type: object, properties: {a: {type: string}}, additionalProperties: false}, d: {type: string, x-kubernetes-map-type: some, x-kubernetes-list-map-keys: [a]}, e: {type: array, x-kubernetes-list-type: map}, f: {type: array, x-kubernetes-list-type: other, items: {type: string}}}}}}]}}}
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: string}}, b: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b], items: {type: object, properties: {a: {type: object}}}}}}}}]}}}
  - {create: {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {x-kubernetes-embedded-resource: true, x-kubernetes-int-or-string: true, additionalProperties: true}, b: {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true}, c: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}}}}}]}}}
  - {body: {spec: {group: a.k8s.io, names: {plural: others}}}}
  - {body: {spec: {scope: Cluster, names: {kind: Other}}}}
  - {body: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v2], clientConfig: {caBundle: YQ==, service: {namespace: absent, name: a}}}}}}}
  - {body: {spec: {versions: [{name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}}
  - {subresource: status, body: {status: {storedVersions: [v2]}}}
  - {create: {spec: {versions: []}}}
  - {create: {spec: {versions: [{name: v1, storage: true}]}}}
  - {create: {spec: {conversion: {strategy: Webhook}}}}
  - {create: {spec: {group: null}}}
  - {create: {spec: {versions: [{name: v2, schema: {openAPIV3Schema: {type: object}}}, {name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}}, {name: v2}]}}}
  - {create: {spec: {conversion: {webhook: {conversionReviewVersions: [v1], clientConfig: {}}}}}}
  - {create: {spec: {preserveUnknownFields: true}}}
  - {create: {spec: {versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}, deprecationWarning: a}]}}}
  - {create: {spec: {group: a}}}
  - {create: {spec: {versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: false}}}]}}}
  - {subresource: status, body: {status: {acceptedNames: {kind: a.b}}}}
  - {create: {spec: {versions: [{name: a, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-list-type: ''}}}]}}}
  - {create: {spec: {versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}}, {name: v2, schema: {openAPIV3Schema: {type: object, x-kubernetes-validations: [null]}}}]}}}
  - {create: {spec: {names: {kind: a/../b}}}}
  - {create: {spec: {names: {kind: b, listKind: b}}}}
  - {create: {spec: {preserveUnknownFields: true, conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1]}}}}}
  - {create: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1, v1], clientConfig: {service: {namespace: absent, name: a}}}}}}}
  - {create: {spec: {versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: /a}}}]}}}
DaemonSet:
  - {create: {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 0}}, template: {spec: {activeDeadlineSeconds: 1}}}}}
  - {create: {spec: null}}
  - {body: {spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: [z]}]}}}}
  - {create: {spec: {updateStrategy: {rollingUpdate: {maxSurge: 80}}}}}
Deployment:
  - {create: {spec: {strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}, template: {spec: {activeDeadlineSeconds: 1}}}}}
  - {create: {metadata: {name: Not_valid, labels: {a: not valid}, annotations: {a: LONG}, finalizers: [a, orphan, foregroundDeletion]}}}
  - {create: {spec: {template: {metadata: {labels: {app: other}}, spec: {containers: [{name: a, image: 'a '}]}}}}}
  - {body: {spec: {selector: {matchExpressions: [{key: app, operator: Exists}]}}}}
  - {subresource: status, body: {status: {availableReplicas: 2}}}
  - {create: {spec: {selector: {matchLabels: {a: Not valid}}}}}
  - {subresource: status, body: {status: {readyReplicas: 1}}}
  - {create: {spec: {template: {metadata: {labels: {app: null}}}}}}
  - {body: {spec: {strategy: {type: Recreate}}}}
  - {subresource: status, body: {status: {updatedReplicas: 2}}}
  - {create: {spec: {progressDeadlineSeconds: 0}}}
EndpointSlice:
  - {create: {addressType: FQDN, endpoints: [{addresses: ['', a]}]}}
  - {create: {endpoints: [{addresses: [a, 127.0.0.1]}]}}
  - {create: {addressType: IPv6}}
  - {body: {addressType: FQDN}}
  - {create: {ports: [{name: a}, {name: a}]}}
  - {create: {endpoints: [{addresses: [192.0.2.1], hints: {forZones: [{name: a}, {name: a}]}}]}}
  - {create: {endpoints: [{hints: {forNodes: [{name: a}, {name: a}]}}]}}
Endpoints:
  - {create: {subsets: [{addresses: [{ip: 127.0.0.1}, {ip: 0.0.0.0}, {ip: 169.254.0.1}]}]}}
  - {create: {subsets: [{ports: [{name: a, port: 80}, {}]}]}}
Event:
  - {apiVersion: events.k8s.io/v1, body: {series: {count: 1}}}
  - {apiVersion: events.k8s.io/v1, body: {deprecatedCount: 1, deprecatedFirstTimestamp: '2020-01-01T00:00:00Z', deprecatedLastTimestamp: '2020-01-01T00:00:00Z', deprecatedSource: {host: a}, note: b, reason: b, type: Warning, action: b, related: {name: a}, reportingInstance: b, eventTime: '2020-01-01T00:00:00.000000Z'}}
  - {apiVersion: v1, create: {reason: c, reportingComponent: c, action: a, eventTime: '2020-01-01T00:00:00.000000Z'}}
  - {apiVersion: v1, create: {involvedObject: {namespace: b}}}
  - {apiVersion: v1, create: {reportingInstance: a, eventTime: '2021-02-03T04:05:06.123456+02:00'}}
  - {apiVersion: events.k8s.io/v1, create: {reportingController: null, type: a}}
  - {apiVersion: events.k8s.io/v1, body: {reportingController: a}}
  - {apiVersion: events.k8s.io/v1, body: {regarding: {namespace: a}}}
  - {apiVersion: events.k8s.io/v1, create: {deprecatedSource: {host: a}}}
  - {apiVersion: events.k8s.io/v1, body: {reportingInstance: c}}
  - {apiVersion: events.k8s.io/v1, body: {related: {}}}
  - {apiVersion: events.k8s.io/v1, create: {series: {lastObservedTime: '2021-02-03T04:05:06.123456+02:00'}}}
  - {apiVersion: events.k8s.io/v1, body: {eventTime: '2020-01-01T00:00:00.000000Z'}}
  - {apiVersion: events.k8s.io/v1, body: {note: a}}
  - {apiVersion: events.k8s.io/v1, body: {reason: b}}
  - {apiVersion: events.k8s.io/v1, body: {action: c}}
  - {apiVersion: events.k8s.io/v1, create: {series: {}}}
  - {apiVersion: events.k8s.io/v1, create: {eventTime: null, regarding: {namespace: a}}}
  - {apiVersion: events.k8s.io/v1, create: {reason: null}}
  - {apiVersion: events.k8s.io/v1, create: {reportingInstance: null}}
  - {apiVersion: events.k8s.io/v1, create: {action: null}}
FlowSchema:
  - {create: {spec: {rules: [{subjects: [{kind: User, user: {name: a}}], nonResourceRules: [{verbs: [get], nonResourceURLs: [a]}]}]}}}
  - {create: {spec: {rules: [{subjects: [{kind: Group}], resourceRules: [{verbs: [list], apiGroups: [a], resources: [a], clusterScope: true}]}]}}}
  - {create: {spec: {rules: [{subjects: [{kind: ServiceAccount, serviceAccount: {name: a, namespace: a}}], nonResourceRules: [{verbs: [list]}]}]}}}
HorizontalPodAutoscaler:
  - {apiVersion: autoscaling/v2, create: {spec: {metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, value: 0, averageValue: 0}}}]}}}
  - {apiVersion: autoscaling/v2, create: {spec: {metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 1, averageValue: 1}}}, {type: External, external: {metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}}]}}}
  - {apiVersion: autoscaling/v2, create: {spec: {metrics: [{type: Pods}]}}}
  - {apiVersion: autoscaling/v2, create: {spec: {scaleTargetRef: {apiVersion: v1}}}}
  - {apiVersion: autoscaling/v2, create: {spec: null}}
  - {apiVersion: autoscaling/v2, create: {spec: {behavior: {scaleDown: {policies: []}}}}}
  - {apiVersion: autoscaling/v2, create: {spec: {minReplicas: 0}}}
  - {apiVersion: autoscaling/v2, create: {spec: {metrics: [{type: ContainerResource, containerResource: {name: a, container: a, target: {type: Utilization, averageUtilization: 50}}}]}}}
IPAddress:
  - {body: {spec: {parentRef: {name: b}}}}
Ingress:
  - {create: {metadata: {annotations: {kubernetes.io/ingress.class: a}}, spec: {ingressClassName: b, tls: [{hosts: ['*a', '*.a.com']}], rules: [{host: 192.0.2.1, http: {paths: [{pathType: Prefix, path: /a//b/., backend: {resource: {kind: A, name: a}}}]}}]}}}
  - {create: {spec: {defaultBackend: {resource: {}}}}}
  - {create: {spec: {rules: [{http: {paths: [{pathType: Exact, backend: {service: {name: a, port: {number: 80}}}}]}}]}}}
  - {create: {spec: {defaultBackend: {service: {port: {name: b}}}}}}
  - {subresource: status, body: {status: {loadBalancer: {ingress: [{hostname: -a}]}}}}
  - {create: {spec: {tls: [{hosts: [/a]}]}}}
  - {create: {spec: {rules: [{host: Not valid}]}}}
IngressClass:
  - {create: {spec: {parameters: {kind: A, name: a, scope: Namespace, namespace: A}}}}
  - {body: {spec: {controller: example.com/b}}}
  - {create: {spec: {parameters: {kind: b, name: c, namespace: b}}}}
  - {create: {spec: {parameters: {kind: a, name: b, scope: Namespace}}}}
  - {create: {spec: {controller: /a}}}
Job:
  - {create: {spec: {podFailurePolicy: {rules: [{action: Count}]}}}}
  - {body: {spec: {selector: {matchLabels: {a: a}}}}}
  - {body: {spec: {podFailurePolicy: {rules: []}, managedBy: example.com/a}}}
  - {status: {status: {succeeded: 1}}, subresource: status, body: {status: {succeeded: 0}}}
  - {status: {status: {startTime: '2020-01-02T00:00:00Z', completionTime: '2020-01-03T00:00:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}}, subresource: status, body: {status: {completionTime: '2020-01-01T00:00:00Z'}}}
  - {create: {spec: {completionMode: Indexed, completions: 2, backoffLimitPerIndex: 1}}, subresource: status, body: {status: {failedIndexes: '2'}}}
  - {body: {spec: {completionMode: Indexed, backoffLimitPerIndex: 1, maxFailedIndexes: 2, managedBy: a, successPolicy: {rules: [{}, {succeededIndexes: a}]}}}}
  - {create: {spec: {completionMode: Indexed, parallelism: 1, successPolicy: {}}}}
  - {create: {spec: {template: {spec: {restartPolicy: Sometimes}}}}}
  - {create: {spec: {template: {spec: {restartPolicy: OnFailure}}, podFailurePolicy: {rules: [{action: FailIndex, onExitCodes: {containerName: z, operator: In, values: [0, 1, 1]}}]}}}}
  - {body: {spec: {template: {spec: {containers: [{name: a, image: app:1, resources: {requests: {memory: 1024Mi}}}]}}}}}
  - {subresource: status, body: {status: {ready: 1}}}
  - {status: {status: {failed: 1}}, subresource: status, body: {status: {failed: null}}}
  - {subresource: status, body: {status: {completedIndexes: '0'}}}
  - {body: {spec: {completions: 10}}}
  - {status: {status: {startTime: '2021-02-03T02:05:06Z'}}, subresource: status, body: {status: {startTime: '2020-01-01T00:00:00Z'}}}
  - {create: {spec: {selector: {matchLabels: {a: web}}}}}
  - {subresource: status, body: {status: {failedIndexes: ''}}}
  - {create: {spec: {podReplacementPolicy: TerminatingOrFailed, podFailurePolicy: {}}}}
  - {subresource: status, body: {status: {uncountedTerminatedPods: {succeeded: [a, a]}}}}
  - {body: {spec: {podFailurePolicy: {}}}}
  - {subresource: status, body: {status: {completionTime: '2021-02-03T04:05:06+02:00'}}}
  - {create: {spec: {manualSelector: true}}}
  - {body: {spec: {completionMode: Indexed}}}
  - {subresource: status, body: {status: {completedIndexes: a.b}}}
  - {body: {spec: {managedBy: example.com/b}}}
LimitRange:
  - {create: {spec: {limits: [{type: Container, min: {cpu: 5, gpu: 1}, max: {cpu: 1}, default: {cpu: 2}, defaultRequest: {cpu: 3}, maxLimitRequestRatio: {cpu: 2}}]}}}
  - {create: {spec: {limits: [{type: PersistentVolumeClaim}]}}}
  - {create: {spec: {limits: [{type: Container}, {type: Container}]}}}
  - {create: {spec: {limits: [{type: Pod, maxLimitRequestRatio: {ephemeral-storage: 500m}}, {type: a.b}]}}}
  - {create: {spec: {limits: [{type: Pod, defaultRequest: {ephemeral-storage: '+2'}, default: {memory: 2}}]}}}
MutatingWebhookConfiguration:
  - {create: {webhooks: [{name: a.example.com, clientConfig: {service: {namespace: absent, name: b}}, admissionReviewVersions: [a.b]}]}}
  - {create: {webhooks: [{name: b.example.com, clientConfig: {url: https://a.invalid/nothing}, admissionReviewVersions: [v1beta1]}, {name: b.example.com, clientConfig: {service: {namespace: absent, name: c}}, sideEffects: NoneOnDryRun, admissionReviewVersions: [v1beta1]}]}}
  - {create: {webhooks: [{name: c.example.com, clientConfig: {url: https://a.invalid/nothing}, sideEffects: NoneOnDryRun, admissionReviewVersions: [v1beta1, v1beta1]}]}}
  - {create: {webhooks: [{name: a.b, clientConfig: {url: https://a.invalid/nothing}, sideEffects: None, admissionReviewVersions: [v1beta1]}]}}
  - {create: {webhooks: [{name: b.example.com, clientConfig: {service: {}, url: https://a.invalid/nothing}, sideEffects: NoneOnDryRun, admissionReviewVersions: [v1beta1]}]}}
  - {create: {webhooks: [{name: a.example.com, clientConfig: {url: https://a.invalid/nothing}, sideEffects: NoneOnDryRun, admissionReviewVersions: [v1beta1], rules: [{apiGroups: [nothing.example.com], apiVersions: [v1], operations: ['*', CREATE], resources: [b]}]}]}}
  - {create: {webhooks: [{name: c.example.com, clientConfig: {url: ''}, sideEffects: NoneOnDryRun, admissionReviewVersions: [v1beta1]}]}}
  - {create: {webhooks: [{name: b.example.com, clientConfig: {url: https://a.invalid/nothing}, sideEffects: None, matchConditions: [{name: b, expression: 'false'}, {name: b, expression: 'false'}]}]}}
Namespace:
  - {subresource: status, body: {status: {phase: Terminating}}}
NetworkPolicy:
  - {create: {spec: {ingress: [{ports: [{port: a, endPort: 80}, {port: 80, endPort: 79}, {port: 80, endPort: 70000}], from: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.128/25, 198.51.100.0/25, 192.0.2.0/24]}}]}]}}}
  - {create: {spec: {ingress: [{ports: [{endPort: 8000}]}]}}}
  - {create: {spec: {ingress: [{from: [{namespaceSelector: {}, ipBlock: {cidr: 192.0.2.0/24}}]}]}}}
  - {create: {spec: {policyTypes: [Ingress, Egress, Egress]}}}
Node:
  - {create: {spec: {podCIDRs: [192.0.2.0/24, 192.0.2.0/24, 192.0.2.0/24]}}}
  - {create: {spec: {podCIDRs: [192.0.2.0/24, 192.0.2.0/24]}}}
  - {subresource: status, body: {status: {addresses: [{type: a, address: a}, {type: a, address: a}]}}}
  - {body: {spec: {externalID: b}}}
  - {create: {spec: {providerID: c}}, body: {spec: {providerID: null}}}
  - {create: {spec: {podCIDR: 192.0.2.0/24}}, body: {spec: {podCIDR: 198.51.100.0/24}}}
  - {create: {spec: {taints: [{key: a, effect: PreferNoSchedule}, {key: a, effect: PreferNoSchedule}]}}}
  - {create: {spec: {podCIDRs: [192.0.2.0/24, 198.51.100.0/24]}}}
PersistentVolume:
  - {body: {spec: {volumeAttributesClassName: a}}}
  - {create: {spec: {hostPath: null, local: {path: /a}}}}
  - {create: {spec: {flocker: {}}}}
  - {create: {spec: {capacity: {storage: null}}}}
  - {body: {spec: {hostPath: {type: CharDevice}}}}
  - {create: {spec: {local: {}}}}
  - {create: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}, body: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{}]}}}}}
  - {create: {spec: {volumeAttributesClassName: ''}}}
  - {create: {spec: {capacity: {storage: 0}}}}
  - {body: {spec: {volumeMode: Block}}}
  - {create: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: ['']}]}]}}}}}
PersistentVolumeClaim:
  - {create: {spec: {dataSourceRef: {apiGroup: Not valid, kind: A, name: a}}}}
  - {create: {spec: {dataSourceRef: {apiGroup: a.com, kind: A, name: a}}}, body: {spec: {dataSourceRef: {namespace: A}}}}
  - {body: {spec: {volumeAttributesClassName: a}}}
  - {create: {spec: {dataSource: {kind: PersistentVolumeClaim, name: c}, dataSourceRef: {kind: A, name: a, apiGroup: example.com}}}}
  - {create: {spec: {dataSource: {kind: PersistentVolumeClaim}}}}
  - {subresource: status, body: {status: {allocatedResourceStatuses: {storage: a}}}}
  - {create: {spec: {resources: {requests: {storage: -1}}}}}
  - {body: {spec: {volumeMode: Block}}}
  - {create: {spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce]}}}
  - {create: {spec: {dataSource: {kind: PersistentVolumeClaim, name: a}}}, body: {spec: {dataSourceRef: {namespace: a, apiGroup: example.com}}}}
Pod:
  - {create: {spec: {nodeName: a, schedulingGates: [{name: a}]}}}
  - {create: {spec: {activeDeadlineSeconds: 5}}, body: {spec: {activeDeadlineSeconds: 6}}}
  - {subresource: status, body: {status: {resourceClaimStatuses: [{name: a}, {name: a}], hostIPs: [{ip: 192.0.2.1}, {ip: 192.0.2.2}], podIPs: [{ip: 192.0.2.1}, {ip: 192.0.2.2}]}}}
  - {subresource: status, body: {status: {qosClass: Guaranteed}}}
  - {subresource: status, body: {status: {qosClass: null}}}
  - {body: {spec: {priorityClassName: b}}}
  - {create: {spec: {ephemeralContainers: [{}]}}}
  - {subresource: status, body: {status: {qosClass: Guaranteed}}}
  - {subresource: status, body: {status: {resourceClaimStatuses: [{}]}}}
PodDisruptionBudget:
  - {subresource: status, body: {status: {conditions: [{type: b, status: 'False', lastTransitionTime: '2020-01-01T00:00:00Z', reason: a}, {type: b, status: 'True', lastTransitionTime: '2020-01-01T00:00:00Z', reason: c}]}}}
  - {create: {spec: {maxUnavailable: http}}}
PodTemplate:
  - {create: {template: {spec: {containers: [{name: a, image: a, restartPolicy: Always}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: a, resources: {limits: {gpu: 1, a.com/gpu: 0.5, hugepages-2Mi: 3Mi}, requests: {gpu: 2, a.com/gpu: 0.25, a.com/b: 1}}}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 1001m, memory: 1024Mi}}}]}}}}
  - {create: {template: {spec: {resources: {limits: {gpu: 1}, requests: {gpu: 1}}}}}}
  - {create: {template: {spec: {containers: [{name: a, image: a, env: [{name: a, valueFrom: {fieldRef: {fieldPath: spec.a}}}, {name: b, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}, {name: c, valueFrom: {fieldRef: {fieldPath: 'metadata.labels[''a b'']'}}}, {name: d, valueFrom: {fieldRef: {fieldPath: 'spec.a[''a'']'}}}, {name: e, valueFrom: {fieldRef: {fieldPath: 'metadata.annotations[''A.com/a'']'}}}]}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: a, env: [{name: a, valueFrom: {resourceFieldRef: {resource: cpu}}}, {name: b, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}, {name: c, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1m}}}, {name: d, valueFrom: {resourceFieldRef: {resource: limits.hugepages-2Mi, divisor: 1Mi}}}]}]}}}}
  - {create: {template: {spec: {volumes: [{name: a}], containers: [{name: a, image: a, volumeMounts: [{name: a, mountPath: /a, recursiveReadOnly: Enabled, mountPropagation: HostToContainer}], volumeDevices: [{name: a, devicePath: /a}]}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, privileged: true, capabilities: {add: [CAP_SYS_ADMIN]}}}]}}}}
  - {create: {template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt}], matchFields: [{key: metadata.name, operator: In, values: [a, b]}]}]}}}}}}}
  - {create: {template: {spec: {hostNetwork: true, hostIPC: true, securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}, {name: kernel.shmmax, value: '1'}]}, containers: [{name: a, image: a, ports: [{containerPort: 80, hostPort: 81}, {containerPort: 81, hostPort: 81}, {containerPort: 82}]}]}}}}
  - {create: {template: {spec: {initContainers: [{name: b, image: a}, {name: d, image: a, ports: [{containerPort: 80, hostPort: 81}, {containerPort: 81, hostPort: 81}]}]}}}}
  - {create: {template: {spec: {os: {name: windows}, hostPID: true, securityContext: {fsGroup: 1}, containers: [{name: a, image: a, securityContext: {runAsUser: 1}}]}}}}
  - {create: {template: {spec: {dnsPolicy: None, dnsConfig: {}}}}}
  - {create: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: a}, matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [a, a b]}]}}}}
  - {create: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: a}}, matchLabelKeys: [a]}]}}}}
  - {create: {template: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a, labelSelector: {}, matchLabelKeys: [a b], mismatchLabelKeys: [a c]}]}}}}}}
  - {create: {template: {spec: {volumes: [{name: a, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}, resourceFieldRef: {}}]}}]}}}}
  - {create: {template: {spec: {terminationGracePeriodSeconds: 5, containers: [{name: a, image: a, lifecycle: {preStop: {sleep: {seconds: 6}}, postStart: {sleep: {seconds: 5}}}}]}}}}
  - {create: {template: {spec: {initContainers: [{name: b, image: a, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}}}
  - {create: {template: {spec: {hostUsers: false, hostNetwork: true, hostPID: true}}}}
  - {create: {template: {spec: {volumes: [{name: c, nfs: {}, secret: {}}]}}}}
  - {create: {template: {spec: {dnsPolicy: None}}}}
  - {create: {template: {spec: {ephemeralContainers: [{}]}}}}
  - {create: {template: {spec: {containers: [{name: b, image: app:1}, {name: b, image: app:1}]}}}}
  - {create: {template: {spec: {volumes: [{name: a}, {name: a}]}}}}
  - {create: {template: {spec: {initContainers: [{name: c, image: app:1, startupProbe: {}}]}}}}
  - {create: {template: {spec: {affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 2, podAffinityTerm: {topologyKey: b, matchLabelKeys: [c]}}]}}}}}}
  - {create: {template: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 10, preference: {matchFields: [{}]}}]}}}}}}
  - {create: {template: {spec: {resources: {limits: {ephemeral-storage: 1.5Gi}}}}}}
  - {create: {template: {spec: {initContainers: [{name: d, image: app:1, restartPolicy: Always, lifecycle: {postStart: {tcpSocket: {}, httpGet: {port: 80}}}}]}}}}
  - {create: {template: {spec: {initContainers: [{name: d, image: app:1, volumeMounts: [{name: a, mountPath: /b}, {name: a, mountPath: /b}]}]}}}}
  - {create: {template: {spec: {initContainers: [{image: app:2, resizePolicy: [{resourceName: cpu}, {resourceName: cpu}]}]}}}}
  - {create: {template: {spec: {resources: {claims: [{name: a.b}]}}}}}
  - {create: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule}, {maxSkew: 2, topologyKey: a, whenUnsatisfiable: DoNotSchedule}]}}}}
  - {create: {template: {spec: {tolerations: [{operator: Exists, value: a}]}}}}
  - {create: {template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists, values: [b]}]}]}}}}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:1, securityContext: {seccompProfile: {type: Localhost}}}]}}}}
  - {create: {template: {spec: {initContainers: [{name: d, image: app:1, restartPolicy: Always, livenessProbe: {grpc: {}, httpGet: {port: 443}}}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:2, volumeMounts: [{name: c, mountPath: /b, mountPropagation: Bidirectional}]}]}}}}
  - {create: {template: {spec: {schedulingGates: [{name: a}, {name: a}]}}}}
  - {create: {template: {spec: {initContainers: [{name: b, image: app:1, env: [{name: b, valueFrom: {fieldRef: {fieldPath: metadata.name}, secretKeyRef: {key: b, name: c}}}]}]}}}}
  - {create: {template: {spec: {resourceClaims: [{name: a}, {name: a, resourceClaimName: a}]}}}}
  - {create: {template: {spec: {volumes: [{name: c, ephemeral: {volumeClaimTemplate: {}}}]}}}}
  - {create: {template: {metadata: {annotations: {-a: c}}}}}
  - {create: {template: {spec: {initContainers: [{name: c, image: app@sha256:1111111111111111111111111111111111111111111111111111111111111111, volumeDevices: [{name: a, devicePath: /dev/a}, {name: a, devicePath: /dev/b}]}]}}}}
  - {create: {template: {spec: {topologySpreadConstraints: [{maxSkew: 3, topologyKey: b, whenUnsatisfiable: ScheduleAnyway, minDomains: 2}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:1, securityContext: {procMount: Unmasked}}]}}}}
  - {create: {template: {spec: {volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {dataSourceRef: {name: a, apiGroup: example.com}}}}}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:2, volumeDevices: [{name: c, devicePath: /dev/b}, {name: a, devicePath: /dev/b}]}]}}}}
  - {create: {template: {spec: {containers: [{name: b, image: app:1, ports: [{containerPort: 80, name: a}, {containerPort: 53, name: a}]}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:1, env: [{name: c, valueFrom: {fieldRef: {fieldPath: metadata.name}}, value: b}]}]}}}}
  - {create: {template: {spec: {securityContext: {appArmorProfile: {type: Localhost}}}}}}
  - {create: {template: {spec: {securityContext: {windowsOptions: {hostProcess: true}}}}}}
  - {create: {template: {spec: {volumes: [{name: b, projected: {sources: [{secret: {name: c}, configMap: {name: a}}]}}]}}}}
  - {create: {template: {spec: {volumes: [{name: a, ephemeral: {volumeClaimTemplate: {metadata: {finalizers: []}}}}]}}}}
  - {create: {template: {spec: {volumes: [{name: a, fc: {wwids: [a], targetWWNs: [b]}}]}}}}
  - {create: {template: {spec: {tolerations: [{tolerationSeconds: 2, key: a}]}}}}
  - {create: {template: {spec: {initContainers: [{image: app:2, securityContext: {appArmorProfile: {type: Unconfined, localhostProfile: a}}}]}}}}
  - {create: {template: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: b, mismatchLabelKeys: [a]}]}}}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app, readinessProbe: {terminationGracePeriodSeconds: 3}}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:latest, securityContext: {seccompProfile: {type: RuntimeDefault, localhostProfile: a}}}]}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:1, securityContext: {windowsOptions: {}}}], os: {name: linux}}}}}
  - {create: {template: {spec: {volumes: [{name: a, iscsi: {targetPortal: c, iqn: iqn.2020-01.com.example:a, chapAuthDiscovery: true}}]}}}}
  - {create: {template: {spec: {initContainers: [{name: d, image: app:1, envFrom: [{configMapRef: {name: c}, secretRef: {}}]}]}}}}
  - {create: {template: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: b, matchLabelKeys: [a], labelSelector: {matchExpressions: [{key: a, operator: NotIn}, {key: a, operator: NotIn, values: [z]}]}}]}}}}}}
  - {create: {template: {spec: {resourceClaims: [{name: a, resourceClaimName: c, resourceClaimTemplateName: a}]}}}}
  - {create: {template: {spec: {securityContext: {sysctls: [{name: b}, {name: b}]}}}}}
  - {create: {template: {spec: {topologySpreadConstraints: [{maxSkew: 2, topologyKey: b, matchLabelKeys: [c]}]}}}}
  - {create: {template: {spec: {volumes: [{name: a, ephemeral: {volumeClaimTemplate: {metadata: {labels: {c: Not valid}}}}}]}}}}
  - {create: {template: {spec: {containers: [{name: b, image: app:latest, volumeDevices: [{name: b, devicePath: /dev/b}]}], hostUsers: false}}}}
  - {create: {template: {spec: {hostUsers: false, hostPID: true}}}}
  - {create: {template: {spec: {initContainers: [{name: d, image: app:1, resizePolicy: [{}]}], restartPolicy: Never}}}}
  - {create: {template: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchFields: [{key: metadata.name, operator: In}]}}]}}}}}}
  - {create: {template: {spec: {resources: {requests: {memory: 1000m}, limits: {memory: 500m}}}}}}
  - {create: {template: {spec: {containers: [{name: a, image: app:1, lifecycle: {preStop: {sleep: {}}}}], terminationGracePeriodSeconds: -1}}}}
  - {create: {template: {spec: {overhead: {a: 0.1Ki}}}}}
  - {create: {template: {spec: {containers: [{name: c, image: app:1, resources: {limits: {ephemeral-storage: 1.5Gi}}}], resources: {limits: {ephemeral-storage: 1}}}}}}
  - {create: {template: {spec: {shareProcessNamespace: true, hostPID: true}}}}
  - {create: {template: {spec: {tolerations: [{}]}}}}
  - {create: {template: {spec: {securityContext: {windowsOptions: {}}, os: {name: linux}}}}}
  - {create: {template: {spec: {securityContext: {sysctls: [{name: /a}]}}}}}
  - {create: {template: {spec: {volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {dataSourceRef: {kind: A, name: a}}}}}]}}}}
  - {create: {template: {spec: {volumes: [{name: c, projected: {sources: [{secret: {name: a, items: [{key: b, path: a}, {key: a, path: a}]}}]}}, {name: a}]}}}}
PriorityClass:
  - {body: {value: null}}
  - {body: {preemptionPolicy: Never}}
PriorityLevelConfiguration:
  - {create: {spec: {type: Exempt, limited: null, exempt: {nominalConcurrencyShares: -1, lendablePercent: 101}}}}
  - {create: {spec: {limited: {limitResponse: {type: Queue, queuing: {queues: -1, handSize: -1, queueLengthLimit: -1}}}}}}
  - {create: {spec: {limited: {limitResponse: {type: Queue, queuing: {queues: 1, handSize: 2}}}}}}
  - {create: {spec: {limited: {limitResponse: {type: Queue, queuing: {queues: 128, handSize: 10}}}}}}
  - {create: {spec: {limited: {limitResponse: {type: Queue}}}}}
  - {create: {spec: {limited: {limitResponse: {queuing: {}}}}}}
  - {create: {spec: {exempt: {}}}}
  - {create: {spec: {type: Exempt}}}
  - {create: {spec: {limited: null}}}
ReplicaSet:
  - {create: {spec: {template: {spec: {activeDeadlineSeconds: 1}}}}}
  - {subresource: status, body: {status: {fullyLabeledReplicas: 2}}}
  - {create: {spec: {template: {metadata: null}}}}
  - {subresource: status, body: {status: {readyReplicas: 1}}}
  - {body: {spec: {selector: {matchExpressions: [{key: app, operator: Exists}]}}}}
  - {create: {spec: {selector: {matchExpressions: [{key: app, values: [a]}]}}}}
  - {subresource: status, body: {status: {availableReplicas: 70000}}}
ReplicationController:
  - {create: {spec: {template: {spec: {activeDeadlineSeconds: 1}}}}}
  - {subresource: status, body: {status: {fullyLabeledReplicas: 3}}}
  - {body: {spec: {template: {metadata: {labels: {app: a}}}}}}
  - {subresource: status, body: {status: {availableReplicas: 3}}}
  - {subresource: status, body: {status: {replicas: -1}}}
  - {create: {spec: {template: {spec: {initContainers: [{name: d, image: app:1, volumeMounts: [{name: a, subPathExpr: a, subPath: a}]}], volumes: [{name: a}]}}}}}
  - {create: {spec: {template: {spec: {volumes: [{name: a, flocker: {datasetName: c, datasetUUID: a}}]}}}}}
ResourceClaim:
  - {subresource: status, body: {status: {allocation: {devices: {results: [{driver: a.com, pool: a, device: a}]}}}}}
  - {create: {spec: {devices: {constraints: [{matchAttribute: /a}]}}}}
  - {create: {spec: {devices: {constraints: [{matchAttribute: a}], requests: [{name: a, exactly: {deviceClassName: a, allocationMode: All, count: 1, tolerations: [{key: a, operator: Exists, value: a}]}}]}}}}
  - {subresource: status, body: {status: {devices: [{driver: a.com, pool: a, device: a, networkData: {ips: [192.0.2.1/24, 192.0.2.1/24]}}]}}}
  - {body: {spec: {devices: {requests: []}}}}
  - {create: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: a}, firstAvailable: [{name: b, deviceClassName: c}]}]}}}}
  - {create: {spec: {devices: {config: [{requests: [b]}]}}}}
  - {subresource: status, body: {status: {devices: [{driver: a.example.com, pool: a, device: c}]}}}
  - {create: {spec: {devices: {constraints: [{distinctAttribute: b}]}}}}
  - {create: {spec: {devices: {requests: []}}}, subresource: status, body: {status: {allocation: {devices: {results: [{request: a, driver: b.example.com, pool: a, device: a}]}}}}}
  - {status: {status: {allocation: {devices: {results: [{request: a, driver: a.example.com, pool: a, device: a}]}}}}, subresource: status, body: {status: {allocation: {devices: {results: []}}}}}
  - {create: {spec: {devices: {requests: [{name: a, firstAvailable: [{name: a, deviceClassName: b}, {name: a, deviceClassName: b}]}]}}}}
  - {create: {spec: {devices: {constraints: [{requests: [b, b]}]}}}}
  - {create: {spec: {devices: {requests: [{name: b, exactly: {deviceClassName: a}}, {name: b}]}}}}
  - {subresource: status, body: {status: {reservedFor: [{resource: a, name: a, uid: a}]}}}
  - {subresource: status, body: {status: {devices: [{driver: a.example.com, pool: a, device: b}, {driver: a.example.com, pool: a, device: b}]}}}
  - {subresource: status, body: {status: {reservedFor: [{resource: b, name: c, uid: a}, {resource: a, name: c, uid: a}]}}}
ResourceClaimTemplate:
  - {body: {spec: {spec: {devices: null}}}}
ResourceQuota:
  - {create: {spec: {hard: {pods: 0.5, gpu: 1}}}}
  - {subresource: status, body: {status: {hard: {pods: 0.5, gpu: 1}, used: {pods: 0.5, storage: 1}}}}
  - {create: {spec: {scopeSelector: {matchExpressions: [{scopeName: NotTerminating, operator: DoesNotExist}]}}}}
  - {create: {spec: {hard: {a: 1k}}}}
  - {create: {spec: {scopeSelector: {matchExpressions: [{operator: NotIn}]}}}}
  - {create: {spec: {scopeSelector: {matchExpressions: [{scopeName: BestEffort, operator: Exists}]}}}}
  - {create: {spec: {scopeSelector: {matchExpressions: [{scopeName: CrossNamespacePodAffinity, operator: Exists, values: [a]}]}}}}
  - {create: {spec: {scopes: [VolumeAttributesClass]}}}
  - {body: {spec: {scopes: [NotBestEffort]}}}
  - {create: {spec: {hard: null, scopes: [BestEffort, NotBestEffort]}}}
  - {create: {spec: {hard: null, scopeSelector: {matchExpressions: [{scopeName: NotBestEffort, operator: Exists}, {scopeName: BestEffort, operator: Exists}]}}}}
ResourceSlice:
  - {create: {spec: {nodeName: null, allNodes: false}}}
  - {create: {spec: {nodeSelector: {nodeSelectorTerms: [{}]}}}}
  - {create: {spec: {devices: [{name: c}, {name: c}]}}}
  - {create: {spec: {nodeSelector: {nodeSelectorTerms: [{}, {}]}}}}
  - {create: {spec: {allNodes: false}}}
  - {body: {spec: {nodeName: c}}}
  - {create: {spec: {devices: [{name: c, capacity: {a.b: {}}}]}}}
  - {create: {spec: {devices: [{name: a, attributes: {'9000': {version: 1.0.0}}}]}}}
  - {body: {spec: {driver: b.example.com}}}
  - {body: {spec: {pool: {name: c}}}}
  - {create: {spec: {devices: [{name: b, attributes: {a.b: {bool: true, version: 1.0.0}}}]}}}
Role:
  - {create: {rules: [{verbs: [get], nonResourceURLs: [/a]}]}}
RuntimeClass:
  - {create: {scheduling: {tolerations: [{key: a}, {key: /a}]}}}
  - {body: {handler: c}}
  - {create: {overhead: {podFixed: {a: 100u}}}}
  - {create: {scheduling: {tolerations: [{key: a, operator: Exists}, {key: a, operator: Exists}]}}}
Secret:
  - {create: {data: {a: LONG, b: LONG, c: LONG, d: LONG, e: LONG, f: LONG}}}
  - {create: {type: kubernetes.io/service-account-token}}
  - {create: {type: kubernetes.io/ssh-auth}}
  - {create: {type: kubernetes.io/dockercfg}}
  - {create: {type: kubernetes.io/dockerconfigjson}}
  - {create: {type: kubernetes.io/dockercfg, stringData: {.dockercfg: ''}}}
  - {create: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: auths}}}
  - {body: {type: a}}
  - {create: {type: kubernetes.io/basic-auth}}
  - {create: {stringData: {tls.crt: a}, type: kubernetes.io/tls}}
  - {create: {immutable: true}, body: {stringData: {tls.crt: ''}}}
  - {create: {immutable: true}, body: {immutable: false}}
Service:
  - {create: {spec: {type: LoadBalancer}}, subresource: status, body: {status: {loadBalancer: {ingress: [{ip: 192.0.2.1, ipMode: a}]}}}}
  - {create: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, 2001:db8::1], ipFamilies: [IPv4], ipFamilyPolicy: SingleStack}}}
  - {create: {spec: {clusterIP: None, clusterIPs: [10.96.0.9]}}}
  - {create: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, 2001:db8::1], ipFamilyPolicy: SingleStack}}}
  - {create: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}, body: {spec: {healthCheckNodePort: 30009}}}
  - {create: {spec: {type: ExternalName, externalName: Not valid, clusterIP: None, ipFamilies: [IPv4], ipFamilyPolicy: SingleStack}}}
  - {create: {spec: {type: LoadBalancer, loadBalancerClass: not valid, externalTrafficPolicy: Some, externalIPs: [127.0.0.1], sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 90000}}, loadBalancerSourceRanges: [' 192.0.2.0/24', a]}}}
  - {create: {spec: {type: LoadBalancer}}, subresource: status, body: {status: {loadBalancer: {ingress: [{ip: a, hostname: 192.0.2.1}]}}}}
  - {create: {spec: {ports: []}}}
  - {create: {spec: {ports: [{port: 80, nodePort: 30002}]}}}
  - {create: {spec: {loadBalancerSourceRanges: [192.0.2.0/24]}}}
  - {create: {spec: {loadBalancerClass: a}}}
  - {subresource: status, body: {status: {loadBalancer: {ingress: [{}]}}}}
  - {create: {spec: {externalTrafficPolicy: Local}}}
  - {create: {spec: {clusterIP: 10.96.0.77, type: ExternalName}}}
  - {create: {spec: {type: LoadBalancer}}, body: {spec: {loadBalancerClass: a}}}
  - {create: {spec: {allocateLoadBalancerNodePorts: true}}}
  - {create: {spec: {ports: [{port: 443, name: a}, {name: a, port: 80}]}}}
  - {create: {spec: {type: LoadBalancer}}, subresource: status, body: {status: {loadBalancer: {ingress: [{ipMode: c}]}}}}
  - {create: {spec: {type: LoadBalancer}}, subresource: status, body: {status: {loadBalancer: {ingress: [{hostname: /a}]}}}}
  - {create: {spec: {clusterIPs: [None, None]}}}
  - {create: {spec: {ports: [{port: 443}, {port: 53, name: a}]}}}
  - {create: {spec: {ports: [{port: 80, name: a, nodePort: 30001}, {port: 80}], type: LoadBalancer}}}
  - {create: {spec: {ipFamilies: [IPv4, IPv6]}}}
  - {create: {spec: {type: LoadBalancer, loadBalancerSourceRanges: [Not valid]}}}
  - {create: {spec: {type: LoadBalancer, clusterIP: None}}}
  - {body: {spec: {clusterIP: None}}}
  - {create: {spec: {healthCheckNodePort: 30005}}}
  - {create: {spec: {ipFamilies: [IPv4, IPv4]}}}
  - {create: {spec: {clusterIPs: [10.96.0.77, 10.96.0.77]}}}
  - {create: {spec: {ipFamilies: [IPv6], clusterIP: 10.96.0.77}}}
  - {create: {spec: {ipFamilyPolicy: PreferDualStack, type: ExternalName}}}
ServiceCIDR:
  - {body: {spec: {cidrs: [10.96.0.0/24, a]}}}
  - {create: {spec: {cidrs: [10.96.0.0/24, 10.96.0.0/24]}}}
  - {body: {spec: {cidrs: []}}}
  - {create: {spec: {cidrs: [10.96.0.0/24, null, null]}}}
StatefulSet:
  - {create: {spec: {template: {spec: {activeDeadlineSeconds: 1, restartPolicy: Never}}}}}
  - {body: {spec: {revisionHistoryLimit: 3}}}
  - {create: {spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}}
  - {create: {spec: {volumeClaimTemplates: [null]}}}
  - {subresource: status, body: {status: {availableReplicas: 10}}}
  - {create: {spec: {template: {spec: {activeDeadlineSeconds: 0}}}}}
  - {subresource: status, body: {status: {currentReplicas: 2}}}
  - {create: {spec: {selector: {matchExpressions: [{key: app}]}}}}
  - {subresource: status, body: {status: {readyReplicas: 3}}}
  - {status: {status: {collisionCount: 70000}}, subresource: status, body: {status: {collisionCount: 3}}}
  - {subresource: status, body: {status: {updatedReplicas: 10}}}
  - {body: {spec: {selector: {matchExpressions: [{key: app, operator: Exists}]}}}}
  - {create: {spec: {template: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a, mismatchLabelKeys: [b], labelSelector: {}, matchLabelKeys: [b]}]}}}}}}}
  - {body: {spec: {updateStrategy: {type: OnDelete}}}}
StorageClass:
  - {create: {provisioner: Not valid}}
  - {body: {parameters: {}}}
  - {body: {provisioner: c}}
  - {create: {allowedTopologies: [{}]}}
  - {create: {allowedTopologies: [{matchLabelExpressions: [{key: b, values: [a]}]}, {matchLabelExpressions: [{key: b, values: [a]}]}]}}
  - {create: {allowedTopologies: [{matchLabelExpressions: [{key: a, values: [a, a]}]}]}}
  - {body: {reclaimPolicy: Retain}}
  - {create: {allowedTopologies: [{matchLabelExpressions: [{key: c, values: [b]}, {key: c, values: [a]}]}]}}
  - {body: {volumeBindingMode: WaitForFirstConsumer}}
ValidatingAdmissionPolicy:
  - {create: {spec: {matchConstraints: {resourceRules: [{apiGroups: [nothing.example.com], apiVersions: [v1], operations: [CREATE], resources: [a], resourceNames: [b, b]}]}}}}
  - {create: {spec: {matchConditions: [{name: b, expression: 'false'}, {name: b, expression: 'true'}]}}}
  - {create: {spec: {auditAnnotations: [{key: b, valueExpression: '''a'''}, {key: b, valueExpression: '''a'''}]}}}
ValidatingAdmissionPolicyBinding:
  - {create: {spec: {validationActions: [Audit, Audit]}}}
  - {create: {spec: {paramRef: {selector: {}, parameterNotFoundAction: Deny, name: a}}}}
  - {create: {spec: {validationActions: [Warn, Deny]}}}
ValidatingWebhookConfiguration:
  - {create: {webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v2], clientConfig: {service: {namespace: absent, name: a, path: a//B}}, rules: [{operations: [CREATE], apiGroups: ['*', a], apiVersions: ['*', v1], resources: ['*/*', a]}]}]}}
  - {create: {webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v2, v1], clientConfig: {url: http://a@a.invalid/a?b#c}}]}}
VolumeAttachment:
  - {create: {spec: {source: {inlineVolumeSpec: {}}}}}
  - {body: {spec: {source: {persistentVolumeName: c}}}}
  - {create: {spec: null}}
  - {create: {spec: {source: {persistentVolumeName: ''}}}}
  - {create: {spec: {source: {persistentVolumeName: null, inlineVolumeSpec: {hostPath: {path: /a}, claimRef: {}}}}}}
VolumeAttributesClass:
  - {create: {driverName: Not valid}}
  - {body: {parameters: {a.b: c}}}
  - {body: {driverName: c}}
