tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for PodDisruptionBudget to be reconciled}
  - inputPath: testdata/room-for-disruption.yaml
    healthStatus: {status: Healthy, message: "Healthy Pods: 3, required: 2"}
  - inputPath: testdata/no-room-for-disruption.yaml
    healthStatus: {status: Healthy, message: "Healthy Pods: 2, required: 2"}
  - inputPath: testdata/controller-cannot-count-pods.yaml
    healthStatus: {status: Degraded, message: "found no controllers for pod \"web-0\""}
  - inputPath: testdata/edited-since.yaml
    healthStatus:
      status: Healthy
      message: "Healthy Pods: 0, required: 0 (as of generation 1; Argo CD does not wait for 2)"
