tests:
  - inputPath: testdata/established.yaml
    healthStatus: {status: Healthy, message: Established is True (InitialNamesAccepted)}
  - inputPath: testdata/just-created.yaml
    healthStatus:
      status: Unknown
      message: "CustomResourceDefinition has no status, without which Argo CD cannot judge it"
  - inputPath: testdata/installing.yaml
    healthStatus: {status: Progressing, message: Established is False (Installing)}
  - inputPath: testdata/being-deleted.yaml
    healthStatus: {status: Progressing, message: its objects are being deleted}
  - inputPath: testdata/name-is-taken.yaml
    healthStatus: {status: Degraded, message: "\"carts\" is already in use"}
  - inputPath: testdata/served-but-with-schema-that-is-not-structural.yaml
    healthStatus: {status: Degraded, message: spec.type must be set}
  - inputPath: testdata/not-established.yaml
    healthStatus: {status: Degraded, message: Established is False (InvalidCABundle)}
