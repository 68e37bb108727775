tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for FlinkDeployment to be reconciled}
  - inputPath: testdata/deploying.yaml
    healthStatus: {status: Progressing, message: The JobManager is DEPLOYING}
  - inputPath: testdata/upgrading.yaml
    healthStatus: {status: Progressing, message: The JobManager is MISSING}
  - inputPath: testdata/session-cluster.yaml
    healthStatus: {status: Healthy, message: The JobManager is READY}
  - inputPath: testdata/running-job.yaml
    healthStatus: {status: Healthy, message: "The JobManager is READY, and the job is RUNNING"}
  - inputPath: testdata/running-job-under-operator-0-1.yaml
    healthStatus: {status: Healthy, message: "The JobManager is READY, and the job is RUNNING"}
  - inputPath: testdata/restarting-job.yaml
    healthStatus: {status: Healthy, message: "The JobManager is READY, and the job is RESTARTING"}
  - inputPath: testdata/job-that-lost-its-jobmanager.yaml
    healthStatus: {status: Healthy, message: "The JobManager is MISSING, and the job is RUNNING"}
  - inputPath: testdata/finished-job.yaml
    healthStatus: {status: Healthy, message: "The JobManager is MISSING, and the job is FINISHED"}
  - inputPath: testdata/suspended-job.yaml
    healthStatus: {status: Healthy, message: "The JobManager is MISSING, and the job is CANCELED"}
  - inputPath: testdata/job-canceled-by-hand.yaml
    healthStatus: {status: Healthy, message: "The JobManager is READY, and the job is CANCELED"}
  - inputPath: testdata/failed-job.yaml
    healthStatus: {status: Healthy, message: "The JobManager is READY, and the job is FAILED"}
  - inputPath: testdata/failed-jobmanager.yaml
    healthStatus: {status: Degraded, message: The JobManager is ERROR}
  - inputPath: testdata/refused-spec.yaml
    healthStatus: {status: Progressing, message: "The JobManager is MISSING: parallelism must be positive"}
  - inputPath: testdata/rolled-back.yaml
    healthStatus: {status: Progressing, message: "The JobManager is READY, and the job is RUNNING"}
