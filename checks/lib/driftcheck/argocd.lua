-- The release of Argo CD whose rules hold, which `--argocd-version` sets.

local release = require("driftcheck.release")

local argocd = {}

function argocd.is_before(major, minor)
  return release.major < major or release.major == major and release.minor < minor
end

return argocd
