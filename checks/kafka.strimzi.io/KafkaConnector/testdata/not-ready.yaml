apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
status:
  conditions:
    - {type: NotReady, status: "True", reason: ConnectRestException, message: no such class}
