tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Ready is Unknown}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for VirtualMachineInstance to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: VirtualMachineInstance is Pending}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: Paused is True PausedByUser}
  - inputPath: testdata/unknown.yaml
    healthStatus: {status: Unknown, message: VirtualMachineInstance is Unknown}
