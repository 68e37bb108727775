apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
status: {observedGeneration: -1}
