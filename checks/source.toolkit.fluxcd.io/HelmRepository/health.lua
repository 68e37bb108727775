local flux = require("driftcheck.flux")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Since Flux 2.2 an OCI repository is only data, and gets no status.
local is_data = object.text("spec.type") == "oci" and #object.table("status.conditions") == 0
if is_data and not object.flag("spec.suspend") then
  return verdict.healthy("An OCI HelmRepository is not reconciled")
end
return flux.judge()
