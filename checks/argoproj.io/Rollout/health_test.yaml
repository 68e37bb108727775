tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Rollout to be reconciled}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Rollout is Healthy}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: 'Rollout is Progressing: more replicas need to be updated'}
  - inputPath: testdata/at-pause-step.yaml
    healthStatus: {status: Suspended, message: 'Rollout is Paused: CanaryPauseStep'}
  - inputPath: testdata/aborted.yaml
    healthStatus: {status: Degraded, message: 'Rollout is Degraded: RolloutAborted'}
  - inputPath: testdata/edited-since.yaml
    healthStatus: {status: Progressing, message: Waiting for generation 5 to be observed}
  - inputPath: testdata/its-deployment-was-edited-since.yaml
    healthStatus: {status: Progressing, message: Waiting for the workload's generation 8 to be observed}
  - inputPath: testdata/legacy-bad-spec.yaml
    healthStatus: {status: Degraded, message: no strategy}
  - inputPath: testdata/legacy-aborted.yaml
    healthStatus: {status: Degraded, message: Progressing is False (RolloutAborted)}
  - inputPath: testdata/legacy-past-its-deadline.yaml
    healthStatus: {status: Degraded, message: Progressing is False (ProgressDeadlineExceeded)}
  - inputPath: testdata/legacy-paused-by-user.yaml
    healthStatus: {status: Suspended, message: Rollout is paused}
  - inputPath: testdata/legacy-paused-by-step.yaml
    healthStatus: {status: Suspended, message: Rollout is paused}
  - inputPath: testdata/legacy-updating.yaml
    healthStatus: {status: Progressing, message: 1 of 2 replicas are updated}
  - inputPath: testdata/legacy-starting.yaml
    healthStatus: {status: Progressing, message: 0 of 1 updated replicas are available}
  - inputPath: testdata/legacy-canary-with-old-replicas.yaml
    healthStatus: {status: Progressing, message: Old replicas are still running}
  - inputPath: testdata/legacy-canary-with-steps-left.yaml
    healthStatus: {status: Progressing, message: The canary has steps left}
  - inputPath: testdata/legacy-promoted-canary-with-hash-for-generation.yaml
    healthStatus: {status: Healthy, message: Rollout is fully promoted}
  - inputPath: testdata/legacy-blue-green-before-switch.yaml
    healthStatus: {status: Progressing, message: The active Service has not switched to the new revision}
  - inputPath: testdata/legacy-blue-green-in-analysis-after-switch.yaml
    healthStatus: {status: Progressing, message: The new revision is not yet stable}
  - inputPath: testdata/legacy-blue-green-with-old-replicas-kept-for-while.yaml
    healthStatus: {status: Healthy, message: Rollout is fully promoted}
