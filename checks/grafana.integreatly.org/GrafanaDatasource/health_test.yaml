tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: No Grafana instance matches its selector}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: A Grafana instance matches its selector}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaDatasource to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaDatasource to be reconciled}
