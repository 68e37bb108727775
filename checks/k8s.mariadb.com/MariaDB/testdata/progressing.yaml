apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: RestoreNotComplete, message: Ready is False RestoreNotComplete, status: "False", observedGeneration: 3}
