tests:
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for VirtualMachine to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: VirtualMachine is Starting}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: Paused is True PausedByUser}
