apiVersion: k8s.mariadb.com/v1alpha1
kind: Grant
metadata: {generation: 3}
