apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Failed, message: Ready is False Failed, status: "False", observedGeneration: 3}
