tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for FlinkDeployment to be reconciled}
  - inputPath: testdata/deploying.yaml
    healthStatus: {status: Progressing, message: The JobManager is DEPLOYING}
  - inputPath: testdata/upgrading.yaml
    healthStatus: {status: Progressing, message: FlinkDeployment is UPGRADING}
  - inputPath: testdata/session-cluster.yaml
    healthStatus: {status: Healthy, message: The JobManager is READY}
  - inputPath: testdata/running-job.yaml
    healthStatus: {status: Healthy, message: The job is RUNNING}
  - inputPath: testdata/running-job-under-operator-0-1.yaml
    healthStatus: {status: Healthy, message: The job is RUNNING}
  - inputPath: testdata/restarting-job.yaml
    healthStatus: {status: Progressing, message: The job is RESTARTING}
  - inputPath: testdata/job-that-lost-its-jobmanager.yaml
    healthStatus: {status: Progressing, message: Waiting for the JobManager}
  - inputPath: testdata/finished-job.yaml
    healthStatus: {status: Healthy, message: The job is FINISHED}
  - inputPath: testdata/suspended-job.yaml
    healthStatus: {status: Healthy, message: The job is suspended}
  - inputPath: testdata/job-canceled-by-hand.yaml
    healthStatus: {status: Suspended, message: The job is CANCELED}
  - inputPath: testdata/failed-job.yaml
    healthStatus: {status: Degraded, message: The job is FAILED}
  - inputPath: testdata/failed-jobmanager.yaml
    healthStatus: {status: Degraded, message: The JobManager has failed}
  - inputPath: testdata/refused-spec.yaml
    healthStatus: {status: Degraded, message: parallelism must be positive}
  - inputPath: testdata/rolled-back.yaml
    healthStatus: {status: Degraded, message: The last upgrade was rolled back}
