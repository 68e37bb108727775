apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
status:
  conditions:
    - {type: AllReplicasReady, status: "False", reason: NotAllPodsReady, message: 2 of 3 Pods ready}
    - {type: ClusterAvailable, status: "True"}
