# What the seeds need in the cluster before any of them is applied.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: bounded}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: shop}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
allowVolumeExpansion: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              required: [host]
              properties:
                size: {type: integer, format: int32, default: 1, minimum: 1, maximum: 100}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true}
                mode: {type: string, default: fast, enum: [fast, slow]}
                host: {type: string, pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$', maxLength: 40}
                note: {type: string, nullable: true, minLength: 2}
                since: {type: string, format: date-time}
                caBundle: {type: string, format: byte}
                cpu: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                retry:
                  type: object
                  default: {}
                  properties:
                    limit: {type: integer, default: 5}
                    backoff: {type: string, default: 10s}
                ports:
                  type: array
                  maxItems: 3
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: {type: integer, maximum: 65535}
                      protocol: {type: string, default: TCP}
                      name: {type: string}
                steps:
                  type: array
                  minItems: 1
                  items:
                    type: object
                    properties:
                      run: {type: string}
                      timeout: {type: integer, default: 60}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                selector:
                  type: object
                  maxProperties: 2
                  x-kubernetes-map-type: atomic
                  additionalProperties: {type: string}
                pools:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      zone: {type: string}
                      weight: {type: integer, default: 2, multipleOf: 2}
                source:
                  type: object
                  oneOf: [{required: [url]}, {required: [path]}]
                  properties:
                    url: {type: string}
                    path: {type: string}
                values: {type: object, x-kubernetes-preserve-unknown-fields: true}
