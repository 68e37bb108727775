apiVersion: rabbitmq.com/v1beta1
kind: Shovel
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
