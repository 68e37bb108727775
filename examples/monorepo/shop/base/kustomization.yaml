resources:
  - deployment.yaml
configMapGenerator:
  - name: web
    literals:
      - CURRENCY=EUR
