apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
status:
  conditions:
    - {type: NotReady, status: "True", reason: InvalidResourceException}
