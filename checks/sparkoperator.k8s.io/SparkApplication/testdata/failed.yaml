apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
status: {applicationState: {state: FAILED, errorMessage: the driver exited with 1}}
