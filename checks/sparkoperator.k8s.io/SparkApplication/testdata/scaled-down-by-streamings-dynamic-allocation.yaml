apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec: {executor: {instances: 4}, sparkConf: {spark.streaming.dynamicAllocation.enabled: 'true'}}
status: {applicationState: {state: RUNNING}, executorState: {a: RUNNING}}
