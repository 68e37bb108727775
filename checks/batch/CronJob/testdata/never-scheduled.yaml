apiVersion: batch/v1
kind: CronJob
status:
  active: []
