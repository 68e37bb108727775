tests:
  - inputPath: testdata/no-parent-has-seen-it.yaml
    healthStatus: {status: Progressing, message: Waiting for HTTPRoute to be reconciled}
  - inputPath: testdata/accepted.yaml
    healthStatus: {status: Healthy, message: 'Parent edge: Accepted is True'}
  - inputPath: testdata/one-of-two-parents-refuses-it.yaml
    healthStatus: {status: Degraded, message: 'Parent inner: Accepted is False (NotAllowedByListeners)'}
  - inputPath: testdata/backend-is-missing.yaml
    healthStatus: {status: Degraded, message: 'Parent edge: Service cart not found'}
  - inputPath: testdata/not-yet-programmed.yaml
    healthStatus: {status: Progressing, message: 'Parent edge: Programmed is False (Pending)'}
  - inputPath: testdata/former-parent-refused-it.yaml
    healthStatus: {status: Healthy, message: 'Parent edge: Accepted is True'}
  - inputPath: testdata/edited-since-every-parent-saw-it.yaml
    healthStatus: {status: Progressing, message: Waiting for generation 2 to be observed}
