apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {annotations: {rollout.argoproj.io/workload-generation: '8'}}
status: {workloadObservedGeneration: '7', phase: Healthy}
