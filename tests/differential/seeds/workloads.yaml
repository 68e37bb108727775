---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
  labels:
    app: checkout
    tier: web
  annotations:
    team: payments
spec:
  replicas: 3
  minReadySeconds: 5
  revisionHistoryLimit: 3
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
        tier: web
      annotations:
        prometheus.io/scrape: 'true'
    spec:
      serviceAccountName: checkout
      terminationGracePeriodSeconds: 45
      imagePullSecrets:
        - name: registry
        - name: mirror
      nodeSelector:
        pool: web
        zone: a
      hostAliases:
        - ip: 192.0.2.1
          hostnames:
            - a.example
            - b.example
        - ip: 192.0.2.2
          hostnames:
            - c.example
      securityContext:
        runAsNonRoot: true
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      tolerations:
        - key: spot
          operator: Exists
          effect: NoSchedule
        - key: gpu
          value: 'no'
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app: checkout
        - maxSkew: 2
          topologyKey: host
          whenUnsatisfiable: DoNotSchedule
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 50
              podAffinityTerm:
                topologyKey: host
                labelSelector:
                  matchExpressions:
                    - key: app
                      operator: In
                      values:
                        - checkout
                        - cart
      initContainers:
        - name: migrate
          image: example.com/migrate:3
          command:
            - sh
            - -c
            - migrate
        - name: proxy
          image: example.com/proxy
          restartPolicy: Always
      containers:
        - name: app
          image: example.com/checkout:1.4.2
          args:
            - --port
            - '8080'
            - --verbose
          ports:
            - name: http
              containerPort: 8080
            - name: metrics
              containerPort: 9090
          envFrom:
            - configMapRef:
                name: checkout
            - secretRef:
                name: checkout
                optional: true
          env:
            - name: MODE
              value: live
            - name: POD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: CPUS
              valueFrom:
                resourceFieldRef:
                  resource: limits.cpu
            - name: TOKEN
              valueFrom:
                secretKeyRef:
                  name: checkout
                  key: token
          resources:
            requests:
              cpu: 0.25
              memory: 256Mi
            limits:
              cpu: 1000m
              memory: 1024Mi
          readinessProbe:
            httpGet:
              port: http
            periodSeconds: 5
          livenessProbe:
            tcpSocket:
              port: 8080
            initialDelaySeconds: 10
          startupProbe:
            grpc:
              port: 9090
            failureThreshold: 30
          lifecycle:
            preStop:
              httpGet:
                port: 8080
                path: /drain
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
              add:
                - NET_BIND_SERVICE
          volumeMounts:
            - name: config
              mountPath: /etc/app
              readOnly: true
            - name: tmp
              mountPath: /tmp
        - name: logs
          image: example.com/logs:latest
          stdin: true
      volumes:
        - name: config
          configMap:
            name: checkout
            items:
              - key: a
                path: a
              - key: b
                path: b
                mode: 256
        - name: tmp
          emptyDir:
            sizeLimit: 0.5Gi
        - name: tls
          secret:
            secretName: tls
        - name: host
          hostPath:
            path: /var/log
        - name: info
          downwardAPI:
            items:
              - path: labels
                fieldRef:
                  fieldPath: metadata.labels
        - name: token
          projected:
            sources:
              - serviceAccountToken:
                  path: token
              - configMap:
                  name: ca
        - name: scratch
          ephemeral:
            volumeClaimTemplate:
              spec:
                accessModes:
                  - ReadWriteOnce
                resources:
                  requests:
                    storage: 1Gi
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: shop
spec:
  serviceName: db
  replicas: 3
  updateStrategy:
    type: RollingUpdate
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Delete
  selector:
    matchLabels:
      app: db
  template:
    metadata:
      labels:
        app: db
    spec:
      containers:
        - name: db
          image: example.com/db:16
          ports:
            - containerPort: 5432
          volumeMounts:
            - name: data
              mountPath: /data
          readinessProbe:
            exec:
              command:
                - ready
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        storageClassName: fast
        resources:
          requests:
            storage: 10240Mi
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: shop
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 10%
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      dnsConfig:
        options:
          - name: ndots
            value: '2'
          - name: edns0
      priorityClassName: system-node-critical
      tolerations:
        - operator: Exists
      containers:
        - name: agent
          image: example.com/agent:2
          ports:
            - containerPort: 9100
          securityContext:
            privileged: true
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: pool
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: pool
  template:
    metadata:
      labels:
        app: pool
    spec:
      containers:
        - name: a
          image: a:1
---
apiVersion: v1
kind: ReplicationController
metadata:
  name: legacy
  namespace: shop
spec:
  replicas: 2
  template:
    metadata:
      labels:
        app: legacy
    spec:
      containers:
        - name: a
          image: a:1
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  namespace: shop
  labels:
    app: migrate
spec:
  backoffLimit: 2
  parallelism: 2
  ttlSecondsAfterFinished: 600
  activeDeadlineSeconds: 900
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: example.com/migrate:3
          args:
            - up
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop
spec:
  schedule: 0 3 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  suspend: true
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: example.com/report
              env:
                - name: A
                  value: '1'
                - name: B
                  value: '2'
---
apiVersion: v1
kind: Pod
metadata:
  name: debug
  namespace: shop
  labels:
    app: debug
spec:
  containers:
    - name: shell
      image: example.com/shell:1
      resources:
        limits:
          cpu: 500m
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: checkout
  namespace: shop
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: checkout
  minReplicas: 2
  maxReplicas: 10
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 60
  metrics:
    - type: Resource
      resource:
        name: memory
        target:
          type: AverageValue
          averageValue: 0.5Gi
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: checkout
  namespace: shop
spec:
  minAvailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app: checkout
      tier: web
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: small, namespace: shop}
spec:
  selector: {matchLabels: {app: small}}
  template:
    metadata: {labels: {app: small}}
    spec:
      containers:
        - name: app
          image: example.com/small:1
          volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, emptyDir: {}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: shards, namespace: shop}
spec:
  suspend: true
  completionMode: Indexed
  completions: 3
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: example.com/shard:1}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: worker, namespace: shop}
template:
  spec:
    containers: [{name: app, image: example.com/worker:1}]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: simple, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: small}
  maxReplicas: 5
  targetCPUUtilizationPercentage: 60
