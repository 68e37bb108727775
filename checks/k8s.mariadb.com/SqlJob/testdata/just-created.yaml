apiVersion: k8s.mariadb.com/v1alpha1
kind: SqlJob
metadata: {generation: 3}
