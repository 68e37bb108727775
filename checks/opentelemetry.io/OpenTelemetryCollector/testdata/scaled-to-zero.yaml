apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
spec: {replicas: 0}
status: {scale: {statusReplicas: 0/0}}
