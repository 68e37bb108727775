apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  # Copied from another cluster. This one allocated a different address.
  clusterIP: 10.96.7.7
  selector: {app: web}
  ports:
    - port: 80
