apiVersion: serving.knative.dev/v1
kind: Service
status:
  conditions:
    - {type: Ready, status: "True"}
