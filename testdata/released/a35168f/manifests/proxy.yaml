apiVersion: v1
kind: ConfigMap
metadata:
  name: proxy
  namespace: shop
data:
  proxy.conf: |
    listen 8080;
    client_max_body_size 8m;
    proxy_read_timeout 60s;
    proxy_pass http://localhost:3000;
