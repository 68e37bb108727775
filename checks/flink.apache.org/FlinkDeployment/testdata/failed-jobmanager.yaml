apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
status:
  jobManagerDeploymentStatus: ERROR
  reconciliationStatus: {state: UPGRADING}
