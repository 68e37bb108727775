apiVersion: rabbitmq.com/v1beta1
kind: Exchange
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
