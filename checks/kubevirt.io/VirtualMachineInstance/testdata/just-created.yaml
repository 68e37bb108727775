apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {generation: 3}
