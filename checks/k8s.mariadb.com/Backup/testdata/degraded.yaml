apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Complete, status: "False", reason: CronJobScheduled, message: Failed}
