apiVersion: k8s.mariadb.com/v1alpha1
kind: SqlJob
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Complete, reason: JobFailed, message: Complete is True JobFailed, status: "True", observedGeneration: 3}
