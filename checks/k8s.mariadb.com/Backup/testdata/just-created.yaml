apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {generation: 3}
