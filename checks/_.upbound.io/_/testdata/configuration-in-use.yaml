apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
status: {users: 4}
