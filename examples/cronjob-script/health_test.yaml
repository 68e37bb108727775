tests:
- inputPath: live.yaml
  now: "2026-03-02T04:30:00Z"
  healthStatus:
    status: Healthy
    message: A Job succeeded at 2026-03-02T03:01:10Z
- inputPath: live.yaml
  now: "2026-03-03T04:30:00Z"
  healthStatus:
    status: Degraded
    message: No Job has succeeded for a day
