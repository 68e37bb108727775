apiVersion: cert-manager.io/v1
kind: ClusterIssuer
status:
  conditions:
    - {type: Ready, status: "False", reason: VaultError, message: Vault is sealed}
