tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for OpenTelemetryCollector to be reconciled}
  - inputPath: testdata/sidecar.yaml
    healthStatus: {status: Healthy, message: A sidecar has no replicas of its own}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: "10 of 10 replicas are ready"}
  - inputPath: testdata/starting.yaml
    healthStatus: {status: Progressing, message: "9 of 10 replicas are ready"}
  - inputPath: testdata/none-is-ready.yaml
    healthStatus: {status: Degraded, message: "0 of 2 replicas are ready"}
  - inputPath: testdata/no-pod-was-created.yaml
    healthStatus: {status: Degraded, message: "0 of 0 replicas are ready"}
  - inputPath: testdata/scaled-to-zero.yaml
    healthStatus: {status: Degraded, message: "0 of 0 replicas are ready"}
  - inputPath: testdata/daemonset-with-no-node.yaml
    healthStatus: {status: Healthy, message: "0 of 0 replicas are ready"}
