apiVersion: v1
kind: Secret
metadata:
  name: database
  namespace: shop
stringData:
  DATABASE_PASSWORD: only-an-example
