apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {annotations: {rollout.argoproj.io/workload-generation: "8"}}
spec: {workloadRef: {kind: Deployment, name: web}}
status:
  workloadObservedGeneration: "7"
  phase: Healthy
