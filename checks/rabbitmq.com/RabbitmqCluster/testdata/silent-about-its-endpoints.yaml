apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
status:
  conditions:
    - {type: AllReplicasReady, status: "True"}
