tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for AnalysisRun to be reconciled}
  - inputPath: testdata/pending.yaml
    healthStatus: {status: Progressing, message: AnalysisRun is Pending}
  - inputPath: testdata/running.yaml
    healthStatus: {status: Progressing, message: AnalysisRun is Running}
  - inputPath: testdata/successful.yaml
    healthStatus: {status: Healthy, message: AnalysisRun is Successful}
  - inputPath: testdata/failed-with-message-of-its-own.yaml
    healthStatus: {status: Degraded, message: 'AnalysisRun is Failed: error-rate is over its limit'}
  - inputPath: testdata/error-explained-by-metric.yaml
    healthStatus: {status: Degraded, message: 'AnalysisRun is Error: the query timed out'}
  - inputPath: testdata/inconclusive.yaml
    healthStatus: {status: Unknown, message: AnalysisRun is Inconclusive}
