apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
status:
  conditions:
    - {type: SpecError, status: "True", message: the schedule has four fields}
