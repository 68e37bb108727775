tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for MachineHealthCheck to be reconciled}
  - inputPath: testdata/all-are-healthy.yaml
    healthStatus: {status: Healthy, message: 2 of 2 Machines are healthy}
  - inputPath: testdata/none-is-healthy.yaml
    healthStatus: {status: Degraded, message: 0 of 2 Machines are healthy}
