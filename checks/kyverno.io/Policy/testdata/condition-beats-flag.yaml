apiVersion: kyverno.io/v1
kind: Policy
status:
  ready: true
  conditions:
    - {type: Ready, status: "False", reason: Failed, message: the webhook is not set up}
