# The identity of the nightly job. It can list everything, Secrets too, and change nothing.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: driftcheck
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: driftcheck-reader
rules:
  # Without get, which would open subresources such as nodes/proxy and pods/exec.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: driftcheck-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: driftcheck-reader
subjects:
  - kind: ServiceAccount
    name: driftcheck
    namespace: default
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: driftcheck-token
  namespace: default
  annotations:
    kubernetes.io/service-account.name: driftcheck
