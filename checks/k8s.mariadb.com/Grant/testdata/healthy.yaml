apiVersion: k8s.mariadb.com/v1alpha1
kind: Grant
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: StatefulSetReady, message: Ready is True StatefulSetReady, status: "True", observedGeneration: 3}
