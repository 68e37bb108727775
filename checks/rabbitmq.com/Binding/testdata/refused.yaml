apiVersion: rabbitmq.com/v1beta1
kind: Binding
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
