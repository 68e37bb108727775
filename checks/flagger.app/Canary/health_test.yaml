tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Canary to be reconciled}
  - inputPath: testdata/initializing.yaml
    healthStatus: {status: Progressing, message: Canary is Initializing}
  - inputPath: testdata/initialized.yaml
    healthStatus: {status: Healthy, message: Canary is Initialized}
  - inputPath: testdata/waiting-for-gate.yaml
    healthStatus: {status: Suspended, message: Canary is Waiting}
  - inputPath: testdata/in-analysis.yaml
    healthStatus: {status: Progressing, message: Canary is Progressing}
  - inputPath: testdata/waiting-to-be-promoted.yaml
    healthStatus: {status: Suspended, message: Canary is WaitingPromotion}
  - inputPath: testdata/promoting.yaml
    healthStatus: {status: Progressing, message: Canary is Promoting}
  - inputPath: testdata/succeeded.yaml
    healthStatus: {status: Healthy, message: Canary is Succeeded}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: 'Canary is Failed: five checks failed'}
