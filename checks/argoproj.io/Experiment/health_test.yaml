tests:
  - inputPath: testdata/running.yaml
    healthStatus: {status: Progressing, message: Experiment is Running}
  - inputPath: testdata/successful.yaml
    healthStatus: {status: Healthy, message: Experiment is Successful}
  - inputPath: testdata/failed-explained-by-run.yaml
    healthStatus: {status: Degraded, message: 'Experiment is Failed: latency is over its limit'}
