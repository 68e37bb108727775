apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets, shortNames: []}
  scope: Namespaced
  preserveUnknownFields: false
  conversion: {strategy: None, webhook: {}}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, default: {}, properties: {phase: {type: string, default: New}}}
            spec:
              type: object
              default: {}
              properties:
                size: {type: integer, default: 3, minimum: 0, maximum: 9007199254740993}
                colour: {type: string, nullable: true, default: red}
                note: {type: string, description: ""}
                memory: {x-kubernetes-int-or-string: true}
                tuning: {type: object, default: {}, properties: {level: {type: string, default: low}}}
                parts:
                  type: array
                  items:
                    type: object
                    nullable: false
                    required: []
                    default: {name: spare}
                    properties: {name: {type: string}, count: {type: integer, default: 1}}
                weights: {type: object, additionalProperties: {type: integer, default: 1, description: ""}}
                names: {type: object, additionalProperties: {type: string}}
                free:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {strict: {type: object, properties: {known: {type: string}}}}
                loose: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
                embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
