apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec: {executor: {instances: 4}, dynamicAllocation: {enabled: true, minExecutors: 1}}
status: {applicationState: {state: RUNNING}, executorState: {a: RUNNING}}
