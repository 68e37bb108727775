apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
spec: {mode: sidecar}
status:
  version: 0.120.0
