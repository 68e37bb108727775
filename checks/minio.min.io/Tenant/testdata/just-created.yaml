apiVersion: minio.min.io/v2
kind: Tenant
metadata: {generation: 3}
