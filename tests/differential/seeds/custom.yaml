apiVersion: example.com/v1
kind: Widget
metadata: {name: gear, namespace: shop}
spec:
  size: 3
  ratio: 0.5
  host: gear.example.com
  cpu: 1000m
  retry: {limit: 2}
  ports: [{port: 80}, {port: 53, protocol: UDP, name: dns}]
  steps: [{run: build}, {run: test, timeout: 5}]
  tags: [a, b]
  selector: {app: gear}
  pools: {blue: {zone: a}, green: {zone: b, weight: 8}}
  source: {url: "https://example.com/gear"}
  values: {image: {tag: v1}, list: [{a: 1}], flag: false}
