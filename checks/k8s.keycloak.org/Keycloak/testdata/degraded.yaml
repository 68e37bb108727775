apiVersion: k8s.keycloak.org/v2alpha1
kind: Keycloak
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Ready, message: Ready is Unknown, status: Unknown, observedGeneration: 3}
    - {type: HasErrors, reason: HasErrors, message: HasErrors is True, status: "True", observedGeneration: 3}
    - {type: RollingUpdate, reason: RollingUpdate, message: RollingUpdate is False, status: "False", observedGeneration: 3}
