apiVersion: rabbitmq.com/v1beta1
kind: User
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
