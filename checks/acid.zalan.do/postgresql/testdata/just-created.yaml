apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {generation: 3}
