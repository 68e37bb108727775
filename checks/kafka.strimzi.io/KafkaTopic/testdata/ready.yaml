apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
status:
  conditions:
    - {type: Ready, status: "True"}
