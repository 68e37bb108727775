apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
spec: {type: oci, suspend: true}
