ignoreDifferences:
  - group: apps
    kind: Deployment
    jsonPointers:
      - /spec/replicas
    jqPathExpressions:
      - .spec.template.spec.containers[] | select(.name == "exporter") | .image
      - .spec.template.spec.containers[].env[]? | select(.name | startswith("OTEL_"))
  - kind: Service
    jsonPointers:
      - /spec/clusterIP
  - group: "*"
    kind: "*"
    jqPathExpressions:
      - .metadata.annotations."example.com/restarted-at"
    managedFieldsManagers:
      - kube-controller-manager
