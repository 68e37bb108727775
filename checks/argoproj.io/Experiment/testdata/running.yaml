apiVersion: argoproj.io/v1alpha1
kind: Experiment
status: {phase: Running}
