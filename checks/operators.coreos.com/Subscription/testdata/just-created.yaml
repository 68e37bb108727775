apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
