apiVersion: v1
kind: ServiceAccount
metadata:
  name: checkout
  namespace: shop
automountServiceAccountToken: false
imagePullSecrets:
  - name: registry
  - name: mirror
secrets:
  - name: one
  - name: two
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop
rules:
  - apiGroups:
      - ''
    resources:
      - pods
      - services
    verbs:
      - get
      - list
  - apiGroups:
      - apps
    resources:
      - deployments
    resourceNames:
      - checkout
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-readers
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
  - kind: ServiceAccount
    name: checkout
    namespace: shop
  - kind: Group
    name: readers
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: bounded
spec:
  limits:
    - type: Container
      max:
        cpu: 2
        memory: 2048Mi
      min:
        cpu: 0.01
    - type: PersistentVolumeClaim
      max:
        storage: 100Gi
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: quota
  namespace: bounded
spec:
  hard:
    pods: 1000
    requests.cpu: 10.5
    limits.memory: 65536Mi
---
apiVersion: v1
kind: Namespace
metadata:
  name: sandbox
  labels:
    team: payments
    pod-security.kubernetes.io/warn: baseline
  annotations:
    owner: payments
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000000
globalDefault: false
description: Checkout path
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandboxed
handler: runsc
overhead:
  podFixed:
    cpu: 0.25
    memory: 120Mi
scheduling:
  nodeSelector:
    sandbox: 'true'
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: injector
webhooks:
  - name: a.example.com
    admissionReviewVersions:
      - v1
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service:
        name: injector
        namespace: shop
    rules:
      - apiGroups:
          - example.com
        apiVersions:
          - v1
        operations:
          - CREATE
          - UPDATE
        resources:
          - things
  - name: b.example.com
    admissionReviewVersions:
      - v1
    sideEffects: None
    timeoutSeconds: 5
    namespaceSelector:
      matchLabels:
        inject: 'yes'
    clientConfig:
      service:
        name: injector
        namespace: shop
        path: /b
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - apiGroups:
          - example.com
        apiVersions:
          - v1
        operations:
          - CREATE
        resources:
          - things
  variables:
    - name: a
      expression: '1'
    - name: b
      expression: '2'
  validations:
    - expression: 'true'
      message: never
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: shop
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 5
    limitResponse:
      type: Queue
      queuing:
        queues: 16
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: watcher}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, watch]}
  - {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: checkout}, {kind: User, name: deployer}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: guard, namespace: shop}}
    rules: [{apiGroups: [example.com], apiVersions: ["*"], operations: [CREATE], resources: [things, things/status]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: replicas}
spec: {policyName: replicas, validationActions: [Audit]}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: shop}
spec:
  priorityLevelConfiguration: {name: shop}
  rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: checkout, namespace: shop}}]
      resourceRules: [{verbs: [list], apiGroups: [""], resources: [pods], namespaces: [shop]}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader, namespace: shop}
spec: {leaseDurationSeconds: 15}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors: [{cel: {expression: "true"}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu, namespace: shop}
spec:
  spec:
    devices:
      requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: gadgets, kind: Gadget, shortNames: [gd]}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, minimum: 1}
                tags: {type: array, items: {type: string}}
