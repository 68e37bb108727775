apiVersion: networking.gke.io/v1
kind: ManagedCertificate
metadata: {generation: 3}
status:
  observedGeneration: 3
  certificateStatus: Active
  domainStatus: [{domain: shop.example, status: FailedNotVisible}]
