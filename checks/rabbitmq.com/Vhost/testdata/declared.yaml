apiVersion: rabbitmq.com/v1beta1
kind: Vhost
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
