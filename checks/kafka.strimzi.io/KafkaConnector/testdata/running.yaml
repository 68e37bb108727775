apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
status:
  connectorStatus: {connector: {state: RUNNING}, tasks: [{id: 0, state: RUNNING}]}
  conditions:
    - {type: Ready, status: "True"}
