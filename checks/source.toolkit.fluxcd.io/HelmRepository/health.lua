local flux = require("driftcheck.flux")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Since Flux 2.2 an OCI repository is only data, and gets no status.
if object.text("spec.type") == "oci" then
  return flux.suspended() or verdict.healthy("An OCI HelmRepository is not reconciled")
end
return flux.source()
