apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
status: {error: the jar was not found}
