apiVersion: rabbitmq.com/v1beta1
kind: Queue
