local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

-- A Certificate is not Ready during its first issuance, which is no fault.
return conditions.match({ { "Issuing", "True", verdict.progressing } }) or conditions.by_one("Ready")
