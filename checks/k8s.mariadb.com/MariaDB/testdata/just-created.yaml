apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {generation: 3}
