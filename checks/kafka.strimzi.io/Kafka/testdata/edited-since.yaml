apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "True"}
