apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
spec: {mode: daemonset}
status: {scale: {statusReplicas: 0/0}}
