apiVersion: rabbitmq.com/v1beta1
kind: User
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
