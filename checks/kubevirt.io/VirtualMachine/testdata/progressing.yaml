apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {generation: 3}
spec: {running: true}
status:
  observedGeneration: 3
  created: true
  ready: true
  printableStatus: Starting
  conditions:
    - {type: Ready, reason: GuestNotRunning, message: Ready is False GuestNotRunning, status: "False", observedGeneration: 3}
