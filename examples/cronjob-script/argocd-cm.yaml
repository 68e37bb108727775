# The bundled check calls a CronJob Degraded after one failed Job. This one allows a day without a success.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations.health.batch_CronJob: |
    local os = require("os")
    local status = obj.status or {}
    if status.lastSuccessfulTime == nil then
      return { status = "Healthy", message = "No Job has succeeded yet" }
    end
    -- Times in RFC 3339 and UTC sort as text.
    local a_day_ago = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 24 * 60 * 60)
    if status.lastSuccessfulTime < a_day_ago then
      return { status = "Degraded", message = "No Job has succeeded for a day" }
    end
    return { status = "Healthy", message = "A Job succeeded at " .. status.lastSuccessfulTime }
