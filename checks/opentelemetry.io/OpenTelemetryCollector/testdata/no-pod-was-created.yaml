apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
spec: {replicas: 2}
status: {scale: {statusReplicas: 0/0}}
