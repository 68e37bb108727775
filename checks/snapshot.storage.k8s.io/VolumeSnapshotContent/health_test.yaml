tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: VolumeSnapshotContent is ready to use}
  - inputPath: testdata/failed-without-message.yaml
    healthStatus: {status: Degraded, message: The snapshot has failed}
