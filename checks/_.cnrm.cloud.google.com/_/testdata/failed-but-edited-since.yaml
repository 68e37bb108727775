apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata: {generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "False", reason: UpdateFailed}
