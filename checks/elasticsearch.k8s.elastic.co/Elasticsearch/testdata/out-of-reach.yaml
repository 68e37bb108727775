apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
spec: {nodeSets: [{count: 1}]}
status:
  phase: Ready
  health: unknown
  availableNodes: 1
