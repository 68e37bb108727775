apiVersion: v1
kind: ConfigMap
metadata:
  name: checkout
  namespace: shop
  finalizers:
    - example.com/a
    - example.com/b
data:
  a: '1'
  b: 'line one

    line two

'
  app.properties: x=y
binaryData:
  blob: AAEC
---
apiVersion: v1
kind: Secret
metadata:
  name: checkout
  namespace: shop
data:
  user: c2hvcA==
stringData:
  token: not-a-real-token
  url: db://example
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
  namespace: shop
  labels:
    app: checkout
spec:
  accessModes:
    - ReadWriteOnce
  storageClassName: fast
  resources:
    requests:
      storage: 1.5Gi
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: archive
spec:
  capacity:
    storage: 1024Gi
  accessModes:
    - ReadWriteMany
    - ReadOnlyMany
  mountOptions:
    - hard
    - nfsvers=4
  persistentVolumeReclaimPolicy: Delete
  nfs:
    server: nfs.example
    path: /archive
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
  annotations:
    note: ssd
provisioner: csi.example.com
allowVolumeExpansion: true
parameters:
  type: ssd
mountOptions:
  - noatime
  - discard
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: csi.example.com
spec:
  podInfoOnMount: true
  storageCapacity: true
  fsGroupPolicy: File
---
apiVersion: v1
kind: ConfigMap
metadata: {name: frozen, namespace: shop}
immutable: true
data: {a: "1"}
---
apiVersion: v1
kind: Secret
metadata: {name: tls, namespace: shop}
type: kubernetes.io/tls
stringData: {tls.crt: not-a-certificate, tls.key: not-a-key}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: shop}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: csi.example.com, volumeHandle: disk-1}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {iops: "4000"}
