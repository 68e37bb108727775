apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
status:
  conditions:
    - {type: ReconciliationPaused, status: "True"}
