apiVersion: route.openshift.io/v1
kind: Route
status:
  ingress:
    - routerName: public
      conditions:
        - {type: Admitted, status: "True"}
    - routerName: inner
      conditions:
        - {type: Admitted, status: "False", reason: HostAlreadyClaimed}
