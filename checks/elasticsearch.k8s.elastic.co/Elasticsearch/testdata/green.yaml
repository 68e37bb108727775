apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
spec: {nodeSets: [{count: 1}, {count: 2}]}
status: {phase: Ready, health: green, availableNodes: 3}
