apiVersion: rabbitmq.com/v1beta1
kind: Policy
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
