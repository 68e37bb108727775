apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
status: {phase: Ready, health: yellow}
