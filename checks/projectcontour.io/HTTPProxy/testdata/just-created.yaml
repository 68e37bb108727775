apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {generation: 3}
