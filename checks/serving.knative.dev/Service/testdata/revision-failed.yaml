apiVersion: serving.knative.dev/v1
kind: Service
status:
  conditions:
    - {type: Ready, status: "False", reason: RevisionFailed, message: the image was not found}
