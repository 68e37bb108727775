return require("driftcheck.cluster_api").judge({ Running = true })
