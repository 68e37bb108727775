apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
status: {scale: {statusReplicas: 9/10}}
