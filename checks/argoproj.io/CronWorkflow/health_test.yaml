tests:
  - inputPath: testdata/before-its-first-run.yaml
    healthStatus: {status: Healthy, message: CronWorkflow reports no error}
  - inputPath: testdata/error-that-is-over.yaml
    healthStatus: {status: Healthy, message: CronWorkflow reports no error}
  - inputPath: testdata/bad-spec.yaml
    healthStatus: {status: Degraded, message: the schedule has four fields}
  - inputPath: testdata/refused-workflow.yaml
    healthStatus: {status: Degraded, message: quota exceeded}
