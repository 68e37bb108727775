apiVersion: policy/v1
kind: PodDisruptionBudget
status:
  conditions:
    - {type: DisruptionAllowed, status: "False", reason: SyncFailed, message: found no controllers for pod "web-0"}
