apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
