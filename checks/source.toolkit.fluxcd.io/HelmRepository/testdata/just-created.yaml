apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
