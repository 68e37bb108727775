apiVersion: mariadb.mmontes.io/v1alpha1
kind: MariaDB
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: StatefulSetNotReady, message: Ready is False StatefulSetNotReady, status: "False", observedGeneration: 3}
