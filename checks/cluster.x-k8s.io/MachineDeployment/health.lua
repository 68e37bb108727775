local cluster_api = require("driftcheck.cluster_api")

return cluster_api.paused() or cluster_api.judge({ Running = true })
