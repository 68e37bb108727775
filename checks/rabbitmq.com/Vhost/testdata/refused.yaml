apiVersion: rabbitmq.com/v1beta1
kind: Vhost
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
