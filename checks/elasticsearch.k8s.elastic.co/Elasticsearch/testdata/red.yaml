apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
spec: {nodeSets: [{count: 1}]}
status:
  phase: Ready
  health: red
  availableNodes: 1
