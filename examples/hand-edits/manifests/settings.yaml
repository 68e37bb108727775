apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  # The database allows 100 connections in all.
  pool-size: "20"
  log-level: info
