tests:
  - inputPath: testdata/no-status.yaml
    healthStatus: {status: Unknown, message: Elasticsearch reports no nodes}
  - inputPath: testdata/green.yaml
    healthStatus: {status: Healthy, message: "The cluster's health is green"}
  - inputPath: testdata/node-is-missing.yaml
    healthStatus: {status: Progressing, message: "2 of 3 nodes are available"}
  - inputPath: testdata/yellow.yaml
    healthStatus: {status: Progressing, message: "The cluster's health is yellow"}
  - inputPath: testdata/red.yaml
    healthStatus: {status: Degraded, message: "The cluster's health is red"}
  - inputPath: testdata/out-of-reach.yaml
    healthStatus: {status: Unknown, message: "The cluster's health is unknown"}
  - inputPath: testdata/applying-changes.yaml
    healthStatus: {status: Progressing, message: Elasticsearch is ApplyingChanges}
  - inputPath: testdata/migrating-data.yaml
    healthStatus: {status: Progressing, message: Elasticsearch is MigratingData}
  - inputPath: testdata/stalled.yaml
    healthStatus: {status: Unknown, message: Elasticsearch is Stalled}
  - inputPath: testdata/invalid.yaml
    healthStatus: {status: Degraded, message: Elasticsearch is Invalid}
