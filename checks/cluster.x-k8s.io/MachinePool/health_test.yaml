tests:
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: MachinePool is Running}
  - inputPath: testdata/scaled-from-outside.yaml
    healthStatus: {status: Healthy, message: MachinePool is Scaling}
  - inputPath: testdata/scaling-up.yaml
    healthStatus: {status: Progressing, message: MachinePool is ScalingUp}
