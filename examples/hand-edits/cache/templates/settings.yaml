apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  max-memory: {{ .Values.maxMemory | quote }}
  eviction: allkeys-lru
