apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
status:
  conditions:
    - {type: Succeeded, status: "False", reason: PipelineError}
