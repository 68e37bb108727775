apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnect
status:
  conditions:
    - {type: Ready, status: "True"}
