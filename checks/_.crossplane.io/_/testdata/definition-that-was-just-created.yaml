apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
