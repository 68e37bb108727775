# What record.sh applies. It adds the tracking metadata, and then lets some of these drift.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: small}
spec:
  cpu: "1"
  timeout: 1m0s
  pod: {containers: [{name: main, resources: {limits: {memory: 1Gi}}}]}
status: {phase: Ready}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1
          args: [first, second, third]
          env: [{name: A, value: a}, {name: B, value: b}]
          envFrom: [{configMapRef: {name: tuning-5d8f6g7t2c}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: scaled}
spec:
  replicas: 2
  selector: {matchLabels: {app: scaled}}
  template:
    metadata: {labels: {app: scaled}}
    spec: {containers: [{name: web, image: web:1}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: scaled}
spec:
  maxReplicas: 9
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: scaled}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: hotfixed}
spec:
  selector: {matchLabels: {app: hotfixed}}
  template:
    metadata: {labels: {app: hotfixed}}
    spec: {containers: [{name: proxy, image: proxy:1}, {name: web, image: web:1}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: db:1}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-0}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: 10.96.0.50, selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, annotations: {example.com/team: shop}}
data: {colour: red, size: small}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: tuning-5d8f6g7t2c}
data: {threads: "4", mode: fast}
---
apiVersion: v1
kind: Secret
metadata: {name: token}
stringData: {kept: MARKED-kept, changed: MARKED-old, dropped: MARKED-dropped}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PreSync}}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: migrate, image: web:1}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: aggregated}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {aggregate: shop}}]}
rules: []
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {caBundle: Cg==, service: {namespace: shop, name: guard}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: labelled}
data: {colour: red}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: untracked}
data: {colour: red}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: server-side}
data: {colour: red, size: small}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: by-kubectl}
data: {colour: red, size: small}
