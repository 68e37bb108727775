tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Unknown, message: "Canary has no phase, without which Argo CD cannot judge it"}
  - inputPath: testdata/initializing.yaml
    healthStatus: {status: Unknown, message: "Canary is Initializing: the analysis of web"}
  - inputPath: testdata/initialized.yaml
    healthStatus: {status: Healthy, message: "Canary is Initialized: the analysis of web"}
  - inputPath: testdata/waiting-for-gate.yaml
    healthStatus: {status: Unknown, message: "Canary is Waiting: the analysis of web"}
  - inputPath: testdata/in-analysis.yaml
    healthStatus: {status: Progressing, message: "Canary is Progressing: the analysis of web"}
  - inputPath: testdata/waiting-to-be-promoted.yaml
    healthStatus: {status: Unknown, message: "Canary is WaitingPromotion: the analysis of web"}
  - inputPath: testdata/promoting.yaml
    healthStatus: {status: Progressing, message: "Canary is Promoting: the analysis of web"}
  - inputPath: testdata/succeeded.yaml
    healthStatus: {status: Healthy, message: "Canary is Succeeded: the analysis of web"}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: "Canary is Failed: five checks failed"}
