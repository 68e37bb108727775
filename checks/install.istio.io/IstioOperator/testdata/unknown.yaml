apiVersion: install.istio.io/v1alpha1
kind: IstioOperator
metadata: {generation: 3}
status:
  observedGeneration: 3
  status: 0
