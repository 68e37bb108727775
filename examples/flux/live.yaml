apiVersion: v1
items:
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:01Z"
      labels:
        kubernetes.io/metadata.name: default
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:kubernetes.io/metadata.name: {}
          manager: kube-apiserver
          operation: Update
          time: "2026-12-25T18:16:01Z"
      name: default
      resourceVersion: "25"
      uid: 95a65bbe-b81a-4469-97ee-b9308c58ab97
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:06Z"
      labels:
        app.kubernetes.io/instance: flux-system
        app.kubernetes.io/part-of: flux
        app.kubernetes.io/version: v2.8.8
        kubernetes.io/metadata.name: flux-system
        pod-security.kubernetes.io/warn: restricted
        pod-security.kubernetes.io/warn-version: latest
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:app.kubernetes.io/instance: {}
                f:app.kubernetes.io/part-of: {}
                f:app.kubernetes.io/version: {}
                f:kubernetes.io/metadata.name: {}
                f:pod-security.kubernetes.io/warn: {}
                f:pod-security.kubernetes.io/warn-version: {}
          manager: kubectl-create
          operation: Update
          time: "2026-12-25T18:16:06Z"
      name: flux-system
      resourceVersion: "186"
      uid: 02f85eff-0231-4cdd-a91f-5436d326bbb5
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:01Z"
      labels:
        kubernetes.io/metadata.name: kube-node-lease
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:kubernetes.io/metadata.name: {}
          manager: kube-apiserver
          operation: Update
          time: "2026-12-25T18:16:01Z"
      name: kube-node-lease
      resourceVersion: "30"
      uid: e715cd4d-64d4-4bb9-a424-f45a22735b07
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:01Z"
      labels:
        kubernetes.io/metadata.name: kube-public
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:kubernetes.io/metadata.name: {}
          manager: kube-apiserver
          operation: Update
          time: "2026-12-25T18:16:01Z"
      name: kube-public
      resourceVersion: "19"
      uid: 7c303a93-95eb-4f62-bcc0-bb6244a90f5a
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:01Z"
      labels:
        kubernetes.io/metadata.name: kube-system
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:kubernetes.io/metadata.name: {}
          manager: kube-apiserver
          operation: Update
          time: "2026-12-25T18:16:01Z"
      name: kube-system
      resourceVersion: "9"
      uid: f19facd3-13af-4f89-abfc-f8c2b4e9cae2
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    kind: Namespace
    metadata:
      creationTimestamp: "2026-12-25T18:16:09Z"
      labels:
        kubernetes.io/metadata.name: shop
        kustomize.toolkit.fluxcd.io/name: infrastructure
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:11Z"
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:kubernetes.io/metadata.name: {}
            f:spec:
              f:finalizers: {}
          manager: before-first-apply
          operation: Update
          time: "2026-12-25T18:16:11Z"
      name: shop
      resourceVersion: "235"
      uid: 7ab02674-7ec3-4932-a4f5-81e923ca349d
    spec:
      finalizers:
        - kubernetes
    status:
      phase: Active
  - apiVersion: v1
    data:
      WEB_VERSION: "1.4"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2026-12-25T18:16:10Z"
      labels:
        kustomize.toolkit.fluxcd.io/name: flux-system
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:WEB_VERSION: {}
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:10Z"
      name: settings
      namespace: flux-system
      resourceVersion: "233"
      uid: 80f70c2d-b2ef-47ec-b875-2a302a900512
  - apiVersion: v1
    data:
      text: sale
    kind: ConfigMap
    metadata:
      creationTimestamp: "2026-12-25T18:16:12Z"
      labels:
        kustomize.toolkit.fluxcd.io/name: apps
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:text: {}
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:12Z"
      name: banner
      namespace: shop
      resourceVersion: "237"
      uid: 7abdc37a-09f1-4f88-b777-d27d2593b3f8
  - apiVersion: v1
    data:
      maxmemory: 1gb
    kind: ConfigMap
    metadata:
      annotations:
        meta.helm.sh/release-name: cache
        meta.helm.sh/release-namespace: shop
      creationTimestamp: "2026-12-25T18:16:12Z"
      labels:
        app.kubernetes.io/managed-by: Helm
        helm.toolkit.fluxcd.io/name: cache
        helm.toolkit.fluxcd.io/namespace: shop
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:annotations:
                f:meta.helm.sh/release-name: {}
                f:meta.helm.sh/release-namespace: {}
              f:labels:
                f:app.kubernetes.io/managed-by: {}
                f:helm.toolkit.fluxcd.io/name: {}
                f:helm.toolkit.fluxcd.io/namespace: {}
          manager: helm-controller
          operation: Apply
          time: "2026-12-25T18:16:12Z"
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:maxmemory: {}
          manager: kubectl-patch
          operation: Update
          time: "2026-12-25T18:16:13Z"
      name: cache
      namespace: shop
      resourceVersion: "241"
      uid: 14b0b861-2a25-4274-8784-38ff0d21690a
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      creationTimestamp: "2026-12-25T18:16:12Z"
      generation: 2
      labels:
        kustomize.toolkit.fluxcd.io/name: apps
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:replicas: {}
              f:selector: {}
              f:template:
                f:metadata:
                  f:labels:
                    f:app: {}
                f:spec:
                  f:containers:
                    k:{"name":"web"}:
                      .: {}
                      f:image: {}
                      f:name: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:12Z"
        - apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:spec:
              f:template:
                f:spec:
                  f:containers:
                    k:{"name":"web"}:
                      f:env:
                        .: {}
                        k:{"name":"DEBUG"}:
                          .: {}
                          f:name: {}
                          f:value: {}
          manager: kubectl-set
          operation: Update
          time: "2026-12-25T18:16:12Z"
      name: web
      namespace: shop
      resourceVersion: "240"
      uid: 8f1f512f-cad6-48f0-8ad3-d2bfa0c6ab9a
    spec:
      progressDeadlineSeconds: 600
      replicas: 2
      revisionHistoryLimit: 10
      selector:
        matchLabels:
          app: web
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 25%
        type: RollingUpdate
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - env:
                - name: DEBUG
                  value: "1"
              image: registry.example.com/web:1.4
              imagePullPolicy: IfNotPresent
              name: web
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          restartPolicy: Always
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
    status: {}
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata:
      creationTimestamp: "2026-12-25T18:16:09Z"
      generation: 1
      labels:
        kustomize.toolkit.fluxcd.io/name: flux-system
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: source.toolkit.fluxcd.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:interval: {}
              f:ref:
                f:branch: {}
              f:url: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:10Z"
      name: flux-system
      namespace: flux-system
      resourceVersion: "230"
      uid: 3cd08777-6649-4e4e-91bc-dc8707f5fcd0
    spec:
      interval: 1m
      ref:
        branch: main
      timeout: 60s
      url: https://git.example.com/fleet
    status:
      observedGeneration: -1
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      creationTimestamp: "2026-12-25T18:16:10Z"
      generation: 1
      labels:
        kustomize.toolkit.fluxcd.io/name: flux-system
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: kustomize.toolkit.fluxcd.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:dependsOn: {}
              f:interval: {}
              f:path: {}
              f:postBuild:
                f:substituteFrom: {}
              f:prune: {}
              f:sourceRef:
                f:kind: {}
                f:name: {}
              f:targetNamespace: {}
              f:wait: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:10Z"
      name: apps
      namespace: flux-system
      resourceVersion: "229"
      uid: d9b31e9a-b8bf-4847-8146-67566b22fb42
    spec:
      dependsOn:
        - name: infrastructure
      force: false
      interval: 10m
      path: ./apps
      postBuild:
        substituteFrom:
          - kind: ConfigMap
            name: settings
            optional: false
      prune: true
      sourceRef:
        kind: GitRepository
        name: flux-system
      targetNamespace: shop
      wait: true
    status:
      observedGeneration: -1
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      creationTimestamp: "2026-12-25T18:16:09Z"
      generation: 1
      labels:
        kustomize.toolkit.fluxcd.io/name: flux-system
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: kustomize.toolkit.fluxcd.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:interval: {}
              f:path: {}
              f:prune: {}
              f:sourceRef:
                f:kind: {}
                f:name: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:10Z"
      name: flux-system
      namespace: flux-system
      resourceVersion: "231"
      uid: ee26e7d2-fcc7-4463-a534-7d5c5a448bbf
    spec:
      force: false
      interval: 10m
      path: ./clusters/prod
      prune: true
      sourceRef:
        kind: GitRepository
        name: flux-system
    status:
      observedGeneration: -1
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      creationTimestamp: "2026-12-25T18:16:10Z"
      generation: 1
      labels:
        kustomize.toolkit.fluxcd.io/name: flux-system
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: kustomize.toolkit.fluxcd.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:interval: {}
              f:path: {}
              f:prune: {}
              f:sourceRef:
                f:kind: {}
                f:name: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:10Z"
      name: infrastructure
      namespace: flux-system
      resourceVersion: "232"
      uid: 349d466f-e30e-439e-a955-9e81125db09a
    spec:
      force: false
      interval: 10m
      path: ./infrastructure
      prune: true
      sourceRef:
        kind: GitRepository
        name: flux-system
    status:
      observedGeneration: -1
  - apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      creationTimestamp: "2026-12-25T18:16:11Z"
      generation: 1
      labels:
        kustomize.toolkit.fluxcd.io/name: infrastructure
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      managedFields:
        - apiVersion: helm.toolkit.fluxcd.io/v2
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:kustomize.toolkit.fluxcd.io/name: {}
                f:kustomize.toolkit.fluxcd.io/namespace: {}
            f:spec:
              f:chart:
                f:spec:
                  f:chart: {}
                  f:sourceRef:
                    f:kind: {}
                    f:name: {}
                    f:namespace: {}
              f:interval: {}
              f:values:
                f:memory: {}
          manager: kustomize-controller
          operation: Apply
          time: "2026-12-25T18:16:11Z"
      name: cache
      namespace: shop
      resourceVersion: "234"
      uid: 9eed5fd8-b3fb-44f6-aef7-ad3d59d3c654
    spec:
      chart:
        spec:
          chart: ./charts/cache
          reconcileStrategy: ChartVersion
          sourceRef:
            kind: GitRepository
            name: flux-system
            namespace: flux-system
          version: '*'
      interval: 10m
      values:
        memory: 256mb
    status:
      observedGeneration: -1
kind: List
metadata:
  resourceVersion: ""
