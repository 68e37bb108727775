apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec: {sparkConf: {spark.dynamicAllocation.enabled: "true", spark.dynamicAllocation.minExecutors: "3"}, executor: {cores: 1}}
status:
  applicationState: {state: RUNNING}
  executorState: {a: RUNNING}
