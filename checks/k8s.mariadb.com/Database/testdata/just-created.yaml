apiVersion: k8s.mariadb.com/v1alpha1
kind: Database
metadata: {generation: 3}
