tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown}
  - inputPath: testdata/creating-its-autoscaler.yaml
    healthStatus: {status: Progressing, message: creating the autoscaler}
  - inputPath: testdata/ready-and-idle.yaml
    healthStatus: {status: Healthy, message: Ready is True (ScaledObjectReady)}
  - inputPath: testdata/paused.yaml
    healthStatus: {status: Suspended, message: Paused is True (ScaledObjectPaused)}
  - inputPath: testdata/falling-back.yaml
    healthStatus: {status: Degraded, message: Fallback is True (FallbackExists)}
  - inputPath: testdata/bad-spec.yaml
    healthStatus: {status: Degraded, message: no such Deployment}
