//! Valid manifests for the tests to spoil.

pub const DEPLOYMENT: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: refusals, labels: {team: shop}}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec:
      tolerations: [{key: spot, operator: Exists}]
      volumes: [{name: cache, emptyDir: {}}]
      containers:
        - name: app
          image: web:1
          imagePullPolicy: Always
          ports: [{name: http, containerPort: 8080}]
          env: [{name: PORT, value: '8080'}]
          resources: {requests: {memory: 512Mi}, limits: {memory: 1Gi}}
          volumeMounts: [{name: cache, mountPath: /cache}]
          readinessProbe: {httpGet: {port: http}}
";

pub const STATEFUL_SET: &str = "
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: refusals}
spec:
  replicas: 1
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: 'db:1', volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
";

pub const JOB: &str = "
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: refusals}
spec:
  suspend: false
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: batch}
      containers: [{name: migrate, image: 'migrate:1'}]
";

pub const CRON_JOB: &str = "
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: refusals}
spec:
  schedule: '0 3 * * *'
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: report, image: 'report:1'}]
";

pub const POD: &str = "
apiVersion: v1
kind: Pod
metadata: {name: debug, namespace: refusals}
spec:
  automountServiceAccountToken: false
  containers: [{name: shell, image: 'shell:1', args: [sleep]}]
";

pub const AUTOSCALER: &str = "
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: refusals}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 5
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
";

pub const BUDGET: &str = "
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: refusals}
spec: {minAvailable: 1}
";

pub const SERVICE: &str = "
apiVersion: v1
kind: Service
metadata: {name: web, namespace: refusals}
spec:
  type: ClusterIP
  clusterIP: 10.96.0.77
  ports: [{name: http, port: 80}, {name: metrics, port: 9090}]
";

pub const INGRESS: &str = "
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: refusals}
spec:
  rules:
    - host: shop.example.com
      http:
        paths: [{path: /api, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]
";

pub const NETWORK_POLICY: &str = "
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web, namespace: refusals}
spec:
  podSelector: {}
  egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.128/25]}}], ports: [{port: 53}]}]
";

pub const CONFIG_MAP: &str = "
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: refusals, labels: {team: shop}}
immutable: true
data: {colour: blue}
";

pub const SECRET: &str = "
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: refusals}
type: Opaque
data: {password: aHVudGVyMg==}
";

pub const CLAIM: &str = "
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads, namespace: refusals}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: {requests: {storage: 10Gi}}
";

pub const VOLUME: &str = "
apiVersion: v1
kind: PersistentVolume
metadata: {name: refusals}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 10Gi}
  nfs: {server: nfs.example.com, path: /archive}
";

pub const STORAGE_CLASS: &str = "
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: refusals}
provisioner: csi.example.com
allowVolumeExpansion: false
parameters: {type: ssd}
";

pub const ROLE: &str = "
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader, namespace: refusals}
rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
";

pub const BINDING: &str = "
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: refusals}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: web, namespace: refusals}]
";

pub const LIMIT_RANGE: &str = "
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: refusals}
spec:
  limits: [{type: Pod, min: {cpu: 100m}, max: {cpu: 2}}]
";

pub const WEBHOOKS: &str = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: refusals}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: check, namespace: refusals}}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [things]}]
";

pub const NAMESPACE: &str = "
apiVersion: v1
kind: Namespace
metadata: {name: guarded, labels: {pod-security.kubernetes.io/enforce: baseline}}
";
