apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
status:
  phase: Error
  metricResults: [{phase: Successful, message: fine}, {phase: Error, message: the query timed out}]
