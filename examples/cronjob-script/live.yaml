# Its last Job failed. The one before succeeded.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop
spec:
  schedule: 0 * * * *
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - image: registry.example.com/report:1.4
            name: report
          restartPolicy: Never
status:
  lastScheduleTime: "2026-03-02T04:00:00Z"
  lastSuccessfulTime: "2026-03-02T03:01:10Z"
