tests:
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: no such class}
  - inputPath: testdata/ready-but-failed.yaml
    healthStatus: {status: Healthy, message: "Ready is True, but the connector has failed"}
  - inputPath: testdata/ready-with-failed-task.yaml
    healthStatus: {status: Healthy, message: "Ready is True, but task 1 has failed"}
