apiVersion: serving.knative.dev/v1
kind: Service
status:
  conditions:
    - {type: ConfigurationsReady, status: "True"}
    - {type: Ready, status: "True"}
    - {type: RoutesReady, status: "True"}
