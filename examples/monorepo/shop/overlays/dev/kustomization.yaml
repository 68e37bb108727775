resources:
  - ../../base
images:
  - name: registry.example.com/shop/web
    newTag: 2.1.0
replicas:
  - name: web
    count: 1
