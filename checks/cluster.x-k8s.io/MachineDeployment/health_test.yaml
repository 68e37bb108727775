tests:
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: MachineDeployment is Running}
  - inputPath: testdata/replacing-machines.yaml
    healthStatus: {status: Progressing, message: 1 of 2 Machines are up to date}
  - inputPath: testdata/machine-is-not-ready.yaml
    healthStatus: {status: Progressing, message: 1 of 2 Machines are ready}
  - inputPath: testdata/scaling-down.yaml
    healthStatus: {status: Progressing, message: MachineDeployment is ScalingDown}
