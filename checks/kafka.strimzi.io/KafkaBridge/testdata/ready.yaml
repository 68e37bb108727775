apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaBridge
status:
  conditions:
    - {type: Ready, status: "True"}
