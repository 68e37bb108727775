apiVersion: k8s.mariadb.com/v1alpha1
kind: SqlJob
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Complete, reason: CronJobScheduled, message: Complete is False CronJobScheduled, status: "False", observedGeneration: 3}
