apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
status:
  jobManagerDeploymentStatus: READY
  reconciliationStatus: {state: DEPLOYED}
  jobStatus: {state: CANCELED}
