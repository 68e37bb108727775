tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: IstioOperator is ERROR}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: IstioOperator is HEALTHY}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for IstioOperator to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: IstioOperator is ACTION_REQUIRED}
  - inputPath: testdata/unknown.yaml
    healthStatus: {status: Unknown, message: IstioOperator is NONE}
