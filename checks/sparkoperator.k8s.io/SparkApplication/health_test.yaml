tests:
  - inputPath: testdata/new.yaml
    healthStatus: {status: Progressing, message: Waiting for SparkApplication to be reconciled}
  - inputPath: testdata/submitted.yaml
    healthStatus: {status: Progressing, message: SparkApplication is SUBMITTED}
  - inputPath: testdata/running-with-every-executor.yaml
    healthStatus: {status: Healthy, message: SparkApplication is RUNNING}
  - inputPath: testdata/running-with-too-few.yaml
    healthStatus: {status: Progressing, message: "Running executors: 1, which is not what the spec asks for"}
  - inputPath: testdata/scaled-down-by-dynamic-allocation.yaml
    healthStatus: {status: Healthy, message: SparkApplication is RUNNING}
  - inputPath: testdata/under-minimum-of-sparks-own-settings.yaml
    healthStatus: {status: Progressing, message: "Running executors: 1, which is not what the spec asks for"}
  - inputPath: testdata/scaled-down-by-streamings-dynamic-allocation.yaml
    healthStatus: {status: Healthy, message: SparkApplication is RUNNING}
  - inputPath: testdata/completed.yaml
    healthStatus: {status: Healthy, message: SparkApplication is COMPLETED}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Progressing, message: SparkApplication is SUSPENDED}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: "SparkApplication is FAILED: the driver exited with 1"}
  - inputPath: testdata/not-submitted.yaml
    healthStatus: {status: Degraded, message: SparkApplication is SUBMISSION_FAILED}
