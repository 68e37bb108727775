tests:
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: MachineDeployment is Running}
  - inputPath: testdata/replacing-machines.yaml
    healthStatus: {status: Healthy, message: MachineDeployment is Running}
  - inputPath: testdata/machine-is-not-ready.yaml
    healthStatus: {status: Healthy, message: MachineDeployment is Running}
  - inputPath: testdata/scaling-down.yaml
    healthStatus: {status: Progressing, message: MachineDeployment is ScalingDown}
