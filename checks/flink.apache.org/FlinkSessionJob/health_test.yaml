tests:
  - inputPath: testdata/no-status.yaml
    healthStatus: {status: Progressing, message: Waiting for FlinkSessionJob to be reconciled}
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: RUNNING}
  - inputPath: testdata/running-whatever-error.yaml
    healthStatus: {status: Healthy, message: RUNNING}
  - inputPath: testdata/finished.yaml
    healthStatus: {status: Healthy, message: FINISHED}
  - inputPath: testdata/reconciling.yaml
    healthStatus: {status: Progressing, message: RECONCILING}
  - inputPath: testdata/created.yaml
    healthStatus: {status: Progressing, message: CREATED}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: SUSPENDED}
  - inputPath: testdata/canceled.yaml
    healthStatus: {status: Suspended, message: CANCELED}
  - inputPath: testdata/failed-with-error.yaml
    healthStatus: {status: Degraded, message: out of memory}
  - inputPath: testdata/failed-with-empty-error.yaml
    healthStatus: {status: Degraded, message: FlinkSessionJob failed}
  - inputPath: testdata/error-and-no-state.yaml
    healthStatus: {status: Degraded, message: the jar was not found}
  - inputPath: testdata/another-state-and-no-error.yaml
    healthStatus: {status: Progressing, message: Waiting for FlinkSessionJob to be reconciled}
