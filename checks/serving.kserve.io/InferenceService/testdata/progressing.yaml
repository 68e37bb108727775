apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {generation: 3}
status:
  observedGeneration: 3
  modelStatus: {transitionStatus: UpToDate}
  conditions:
    - {type: IngressReady, reason: IngressReady, message: IngressReady is False, status: "False", observedGeneration: 3}
    - {type: PredictorReady, reason: PredictorReady, message: PredictorReady is True, status: "True", observedGeneration: 3}
    - {type: Ready, reason: Ready, message: Ready is True, status: "True", observedGeneration: 3}
