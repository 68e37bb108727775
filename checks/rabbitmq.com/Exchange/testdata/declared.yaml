apiVersion: rabbitmq.com/v1beta1
kind: Exchange
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
