apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {generation: 3}
spec: {running: true}
status:
  observedGeneration: 3
  created: true
  ready: true
  printableStatus: Running
  conditions:
    - {type: Ready, reason: Ready, message: Ready is True, status: "True", observedGeneration: 3}
