apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
status: {phase: Failed, message: error-rate is over its limit}
