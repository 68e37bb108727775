apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
