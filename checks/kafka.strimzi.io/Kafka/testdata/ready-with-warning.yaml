apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
status:
  conditions:
    - {type: Warning, status: "True", reason: KafkaStorage}
    - {type: Ready, status: "True"}
