apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
status: {jobStatus: {state: RECONCILING}}
