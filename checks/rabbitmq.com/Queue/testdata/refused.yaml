apiVersion: rabbitmq.com/v1beta1
kind: Queue
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate, message: no such vhost}
