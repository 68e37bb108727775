tests:
  - inputPath: testdata/no-router-has-seen-it.yaml
    healthStatus: {status: Progressing, message: Waiting for Route to be reconciled}
  - inputPath: testdata/admitted.yaml
    healthStatus: {status: Healthy, message: Route is admitted}
  - inputPath: testdata/one-router-has-not-decided.yaml
    healthStatus: {status: Progressing, message: 1 of 2 routers have admitted the Route}
  - inputPath: testdata/one-router-refuses-it.yaml
    healthStatus: {status: Degraded, message: Admitted is False (HostAlreadyClaimed)}
