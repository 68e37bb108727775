apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Complete, reason: JobRunning, message: Complete is False JobRunning, status: "False", observedGeneration: 3}
