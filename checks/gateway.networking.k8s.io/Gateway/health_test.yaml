tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Gateway to be reconciled}
  - inputPath: testdata/accepted-only.yaml
    healthStatus: {status: Healthy, message: Nothing is refused}
  - inputPath: testdata/without-address.yaml
    healthStatus: {status: Progressing, message: Programmed is False (AddressNotAssigned)}
  - inputPath: testdata/programmed.yaml
    healthStatus: {status: Healthy, message: Programmed is True}
  - inputPath: testdata/refused.yaml
    healthStatus: {status: Degraded, message: Accepted is False (UnsupportedAddress)}
  - inputPath: testdata/listener-lacks-its-certificate.yaml
    healthStatus: {status: Degraded, message: "Listener tls: Secret shop-tls not found"}
  - inputPath: testdata/listener-conflicts.yaml
    healthStatus: {status: Progressing, message: Programmed is False (Pending)}
  - inputPath: testdata/listener-is-pending.yaml
    healthStatus: {status: Progressing, message: "Listener web: Programmed is Unknown (Pending)"}
