apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
status:
  conditions:
    - {type: ResourcesUpToDate, status: "True"}
    - {type: RolloutProgressing, status: "True", reason: ApplicationSetModified, message: rolling out step 2}
