apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
spec: {nodeSets: [{count: 1}]}
status:
  phase: ApplyingChanges
  health: green
  availableNodes: 1
