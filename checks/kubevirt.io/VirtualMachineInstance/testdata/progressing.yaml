apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {generation: 3}
status:
  observedGeneration: 3
  phase: Pending
  conditions:
    - {type: Ready, reason: Ready, message: Ready is True, status: "True", observedGeneration: 3}
    - {type: LiveMigratable, reason: LiveMigratable, message: LiveMigratable is True, status: "True", observedGeneration: 3}
