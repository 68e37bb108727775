apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
spec: {job: {state: suspended}}
status:
  jobManagerDeploymentStatus: MISSING
  reconciliationStatus: {state: DEPLOYED}
  jobStatus: {state: CANCELED}
