apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
status:
  conditions:
    - {type: SubmissionError, status: "True", message: quota exceeded}
