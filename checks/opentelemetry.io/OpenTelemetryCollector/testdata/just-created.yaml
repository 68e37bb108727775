apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
