apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
status: {applicationState: {state: COMPLETED}}
