apiVersion: stacks.crossplane.io/v1alpha1
kind: ClusterStackInstall
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditionedStatus: {conditions: [{type: Ready, reason: Available, message: Ready is True Available, status: "True", observedGeneration: 3}, {type: Synced, reason: Synced, message: Synced is True, status: "True", observedGeneration: 3}]}
