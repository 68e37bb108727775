tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Provider to be reconciled}
  - inputPath: testdata/installed-only.yaml
    healthStatus: {status: Degraded, message: Healthy is Unknown (UnknownPackageRevisionHealth)}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Healthy is True (HealthyPackageRevision)}
  - inputPath: testdata/unhealthy.yaml
    healthStatus: {status: Degraded, message: Healthy is False (UnhealthyPackageRevision)}
  - inputPath: testdata/not-installed.yaml
    healthStatus: {status: Degraded, message: Installed is False (UnpackingPackage)}
