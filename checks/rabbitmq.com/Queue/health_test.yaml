tests:
  - inputPath: testdata/no-status.yaml
    healthStatus: {status: Unknown, message: Queue does not say whether it is ready}
  - inputPath: testdata/declared.yaml
    healthStatus: {status: Healthy, message: Ready is True (SuccessfulCreateOrUpdate)}
  - inputPath: testdata/declared-in-earlier-generation.yaml
    healthStatus: {status: Healthy, message: Ready is True (SuccessfulCreateOrUpdate)}
  - inputPath: testdata/refused.yaml
    healthStatus: {status: Degraded, message: no such vhost}
