apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
status:
  conditions:
    - {type: AllReplicasReady, status: "True", reason: AllPodsAreReady}
    - {type: ClusterAvailable, status: "True"}
    - {type: NoWarnings, status: "False"}
    - {type: ReconcileSuccess, status: "True"}
