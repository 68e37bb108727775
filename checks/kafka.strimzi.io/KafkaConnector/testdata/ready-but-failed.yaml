apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
status:
  connectorStatus: {connector: {state: FAILED}}
  conditions:
    - {type: Ready, status: "True"}
