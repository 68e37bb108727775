apiVersion: k8s.mariadb.com/v1alpha1
kind: User
metadata: {generation: 3}
