apiVersion: flagger.app/v1beta1
kind: Canary
status: {phase: Progressing}
