apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
status:
  conditions:
    - {type: Ready, status: "False", reason: DependencyNotReady}
