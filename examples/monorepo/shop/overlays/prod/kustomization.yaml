resources:
  - ../../base
images:
  - name: registry.example.com/shop/web
    newTag: 2.0.3
replicas:
  - name: web
    count: 4
