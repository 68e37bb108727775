apiVersion: kyverno.io/v1
kind: Policy
