# Passes the health of a child Application up to its parent, if the child asks for it with an annotation.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations.health.argoproj.io_Application: |
    local annotations = obj.metadata.annotations or {}
    if annotations["argocd.argoproj.io/enable-health-check"] ~= "true" then
      return { status = "Healthy", message = "Its health is not passed up" }
    end
    local own = (obj.status or {}).health or {}
    -- A parent takes no notice of a child that is Missing or Unknown, so those become Progressing.
    if own.status == nil or own.status == "Missing" or own.status == "Unknown" then
      return { status = "Progressing", message = "Waiting for " .. obj.metadata.name .. " to be deployed" }
    end
    return { status = own.status, message = own.message or obj.metadata.name .. " reports " .. own.status }
