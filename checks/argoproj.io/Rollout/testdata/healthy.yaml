apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {generation: 4}
status: {observedGeneration: '4', phase: Healthy}
