apiVersion: argoproj.io/v1alpha1
kind: Experiment
status: {phase: Failed, analysisRuns: [{phase: Failed, message: latency is over its limit}]}
