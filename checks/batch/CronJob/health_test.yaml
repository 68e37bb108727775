tests:
  - inputPath: testdata/never-scheduled.yaml
    healthStatus: {status: Healthy, message: No Job has been scheduled yet}
  - inputPath: testdata/never-succeeded.yaml
    healthStatus: {status: Healthy, message: No Job has succeeded yet}
  - inputPath: testdata/last-run-succeeded.yaml
    healthStatus: {status: Healthy, message: 'The last Job succeeded at 2026-03-02T04:01:10Z'}
  - inputPath: testdata/last-run-succeeded-within-its-second.yaml
    healthStatus: {status: Healthy, message: 'The last Job succeeded at 2026-03-02T04:00:00Z'}
  - inputPath: testdata/last-run-failed.yaml
    healthStatus: {status: Degraded, message: 'The Job scheduled at 2026-03-02T04:00:00Z did not succeed'}
  - inputPath: testdata/last-run-is-under-way.yaml
    healthStatus: {status: Healthy, message: A Job is running}
  - inputPath: testdata/suspended-after-failure.yaml
    healthStatus: {status: Healthy, message: CronJob is suspended}
