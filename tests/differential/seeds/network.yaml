apiVersion: v1
kind: Service
metadata:
  name: checkout
  namespace: shop
spec:
  selector:
    app: checkout
    tier: web
  sessionAffinity: ClientIP
  ports:
    - name: http
      port: 80
      targetPort: http
    - name: metrics
      port: 9090
      appProtocol: http
---
apiVersion: v1
kind: Service
metadata:
  name: edge
  namespace: shop
  annotations:
    lb.example/scheme: public
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  loadBalancerSourceRanges:
    - 192.0.2.0/24
    - 198.51.100.0/24
  selector:
    app: edge
  ports:
    - name: http
      port: 80
    - name: https
      port: 443
      targetPort: 8443
---
apiVersion: v1
kind: Service
metadata:
  name: db
  namespace: shop
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app: db
  ports:
    - port: 5432
---
apiVersion: v1
kind: Endpoints
metadata:
  name: outside
  namespace: shop
subsets:
  - addresses:
      - ip: 192.0.2.9
      - ip: 192.0.2.3
    ports:
      - name: b
        port: 81
      - name: a
        port: 80
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: outside-1
  namespace: shop
  labels:
    kubernetes.io/service-name: outside
addressType: IPv4
ports:
  - port: 80
endpoints:
  - addresses:
      - 192.0.2.9
  - addresses:
      - 192.0.2.3
    conditions:
      ready: true
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations:
    cert-manager.io/issuer: main
spec:
  ingressClassName: edge
  tls:
    - hosts:
        - shop.example
        - www.shop.example
      secretName: tls
  rules:
    - host: shop.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: checkout
                port:
                  number: 80
          - path: /api
            pathType: Exact
            backend:
              service:
                name: api
                port:
                  name: http
    - host: www.shop.example
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: edge
spec:
  controller: example.com/edge
  parameters:
    apiGroup: example.com
    kind: Edge
    name: main
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkout
  namespace: shop
spec:
  podSelector:
    matchLabels:
      app: checkout
  ingress:
    - from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels:
              team: edge
      ports:
        - port: 8080
  egress:
    - to:
        - ipBlock:
            cidr: 192.0.2.0/24
            except:
              - 192.0.2.128/25
    - ports:
        - port: 53
          protocol: UDP
        - port: 53
---
apiVersion: v1
kind: Service
metadata: {name: nodes, namespace: shop}
spec:
  type: NodePort
  selector: {app: nodes}
  ports: [{name: dns, port: 53, protocol: UDP}, {name: http, port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: alias, namespace: shop}
spec: {type: ExternalName, externalName: db.example.com}
