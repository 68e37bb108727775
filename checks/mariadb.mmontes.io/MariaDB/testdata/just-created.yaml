apiVersion: mariadb.mmontes.io/v1alpha1
kind: MariaDB
metadata: {generation: 3}
