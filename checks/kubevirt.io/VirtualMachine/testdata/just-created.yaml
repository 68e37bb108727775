apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {generation: 3}
spec: {running: true}
