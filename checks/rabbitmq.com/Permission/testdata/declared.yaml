apiVersion: rabbitmq.com/v1beta1
kind: Permission
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
