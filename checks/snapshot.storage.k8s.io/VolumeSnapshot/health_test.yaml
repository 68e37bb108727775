tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for the snapshot to be ready to use}
  - inputPath: testdata/being-cut.yaml
    healthStatus: {status: Progressing, message: Waiting for the snapshot to be ready to use}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: VolumeSnapshot is ready to use}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: the claim is not bound}
