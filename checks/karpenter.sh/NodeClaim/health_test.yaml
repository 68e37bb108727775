tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for NodeClaim to be reconciled}
  - inputPath: testdata/launched.yaml
    healthStatus: {status: Progressing, message: Registered is Unknown (NodeNotFound)}
  - inputPath: testdata/ready-though-drifted.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/being-disrupted.yaml
    healthStatus: {status: Suspended, message: Disrupting is True (Underutilized)}
  - inputPath: testdata/not-launched.yaml
    healthStatus: {status: Degraded, message: Ready is False}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: Ready is False (UnhealthyDependents)}
