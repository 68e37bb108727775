apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaBridge
status:
  conditions:
    - {type: NotReady, status: "True", reason: TimeoutException}
