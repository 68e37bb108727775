apiVersion: batch/v1
kind: CronJob
status: {lastScheduleTime: '2026-03-02T04:00:00Z', lastSuccessfulTime: '2026-03-02T04:01:10Z'}
