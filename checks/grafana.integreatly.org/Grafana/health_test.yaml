tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: The stage complete has failed}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Every stage is complete}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Grafana to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Grafana is at the stage complete}
