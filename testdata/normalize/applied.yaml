# Short manifests to which the cluster adds more than defaults. record.sh dumps them into dump.json.
apiVersion: v1
kind: Namespace
metadata: {name: short}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: short}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: short}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: {app: web}
  ports: [{name: http, port: 80}, {name: https, port: 443, targetPort: 8443, nodePort: 30443}]
---
apiVersion: v1
kind: Service
metadata: {name: headless, namespace: short}
spec: {clusterIP: None}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: short}
spec:
  strategy: {rollingUpdate: {maxSurge: 1}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: runner
      volumes: [{name: scratch, emptyDir: {}}]
      containers: [{name: web, image: "web:1.4", imagePullPolicy: Always, ports: [{containerPort: 80}]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: short}
spec:
  replicas: 0
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "db:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: short}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: migrate, image: "migrate:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: shell, namespace: short}
spec:
  serviceAccountName: runner
  tolerations: [{key: dedicated, operator: Exists}]
  containers: [{name: shell, image: "shell:1"}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: nfs.example.com, path: /}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: short}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: short, namespace: short}
spec: {colour: blue, parts: [{name: wheel}]}
