# Manifests that the server changes on their way in. record.sh stores its answers in stored.json.
apiVersion: example.com/v1
kind: Widget
metadata: {name: bare, namespace: default, labels: {}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: full, namespace: default, unknown: 1}
unknown: 1
spec:
  size: null
  colour: null
  note: null
  memory: 1024Mi
  unknown: 1
  parts: [{name: "", count: 0, unknown: 1}, null, {}]
  weights: {a: null, b: 0}
  names: {a: null, b: ""}
  free: {any: {thing: null, list: []}, strict: {known: a, unknown: b}}
  loose: [{any: thing}]
  embedded:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: inner, labels: {}, creationTimestamp: null, unknown: 1}
    data: {}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: default, annotations: {}, creationTimestamp: null}
spec:
  replicas: 0
  paused: false
  selector: {matchLabels: {app: web}, matchExpressions: []}
  template:
    metadata: {labels: {app: web, empty: null}}
    spec:
      serviceAccount: old
      hostNetwork: true
      hostPID: false
      automountServiceAccountToken: false
      volumes:
        - {name: scratch}
        - {name: sized, emptyDir: {sizeLimit: 1u}}
        - {name: host, hostPath: {path: /var}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
      containers:
        - name: web
          image: web:1.4
          args: []
          ports: [{containerPort: 80, hostPort: 0}]
          env:
            - {name: EMPTY, value: ""}
            - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          resources: {limits: {cpu: 0.5, memory: 1.5Gi}, requests: {cpu: 0.0001, memory: 1024Mi}}
          livenessProbe: {httpGet: {port: 80}, periodSeconds: 0}
          readinessProbe: {grpc: {port: 81}}
        - {name: untagged, image: "registry.example.com:5000/web"}
        - {name: latest, image: "web:latest"}
        - {name: placeholder, image: IMAGE}
        - {name: pinned, image: "web@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: default}
spec:
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {serviceAccountName: new, serviceAccount: old, containers: [{name: db, image: "db:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1000M}}
        dataSource: {kind: PersistentVolumeClaim, name: seed}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: default}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: agent, image: "agent:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: default}
spec:
  parallelism: 2
  manualSelector: true
  selector: {matchLabels: {app: migrate}}
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  template:
    metadata: {labels: {app: migrate}}
    spec: {restartPolicy: Never, containers: [{name: migrate, image: "migrate:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup, namespace: default}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: backup, image: "backup:1"}]}}}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quantities, namespace: kube-public}
spec:
  hard:
    pods: 1e3
    secrets: "12e2"
    services: "+5"
    cpu: "1.250"
    memory: 0.1Ki
    limits.cpu: 2000m
    limits.memory: 9Ei
    requests.cpu: 1n
    requests.memory: 1000Ki
    requests.storage: 1.024k
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: kube-public}
spec:
  limits:
    - {type: Container, max: {cpu: 2}, min: {cpu: 0.1, memory: 1Mi}}
    - {type: Pod, max: {cpu: 4}}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: default}
data: {password: b2xk, wrapped: "YWJj\nZGVm\n"}
stringData: {password: example, empty: ""}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: robot, namespace: default}
secrets: [{name: login, namespace: default, kind: Secret}]
---
apiVersion: v1
kind: Service
metadata: {name: outside, namespace: default}
spec: {type: ExternalName, externalName: example.com, internalTrafficPolicy: Cluster, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: balanced, namespace: default}
spec:
  type: LoadBalancer
  sessionAffinity: ClientIP
  clusterIP: 10.96.0.9
  clusterIPs: [10.96.0.9]
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  ports: [{port: 80, targetPort: "", nodePort: 30080}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: clone, namespace: default, finalizers: [kubernetes.io/pvc-protection]}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: seed}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ignored-source, namespace: default, finalizers: [kubernetes.io/pvc-protection]}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: ""
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: example.com, kind: Widget, name: bare}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: shop}}
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: database, namespace: default}
subsets:
  - {addresses: [{ip: 10.0.0.2}, {ip: 10.0.0.1}], ports: [{port: 5432}]}
  - {addresses: [{ip: 10.0.0.3}], ports: [{port: 5432}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: egress, namespace: default}
spec: {podSelector: {}, ingress: [], egress: [{ports: [{port: 53}]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: viewers, namespace: default}
roleRef: {apiGroup: "", kind: ClusterRole, name: view}
subjects: [{kind: Group, name: viewers}, {kind: ServiceAccount, name: robot, apiGroup: ""}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: default}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  behavior: {scaleDown: {stabilizationWindowSeconds: 60}}
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
    - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1024Mi}}}
    - type: ContainerResource
      containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: 50}}
    - type: Pods
      pods:
        metric: {name: requests, selector: {matchLabels: {type: a, name: b, code: c}}}
        target: {type: AverageValue, averageValue: 0.5}
    - type: Object
      object:
        describedObject: {apiVersion: v1, kind: Service, name: balanced}
        metric: {name: hits}
        target: {type: AverageValue, averageValue: 10}
    - type: External
      external:
        metric: {name: queue, selector: {matchExpressions: [{key: a, operator: In, values: [b]}]}}
        target: {type: Value, value: 30}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: db
  namespace: default
  annotations:
    autoscaling.alpha.kubernetes.io/behavior: '{"scaleUp": {"policies": [{"type": "Pods", "value": 1, "periodSeconds": 60}]}}'
    autoscaling.alpha.kubernetes.io/metrics: '[{"resource": {"targetAverageValue": "1024Mi", "name": "memory"}, "type": "Resource"}]'
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 5
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: injector}
webhooks:
  - name: injector.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {caBundle: "", service: {namespace: default, name: injector}}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [DELETE], resources: [gadgets]}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu, namespace: default}
spec:
  spec:
    devices:
      requests:
        - {name: one, exactly: {deviceClassName: gpu}}
        - {name: all, exactly: {deviceClassName: gpu, allocationMode: All}}
