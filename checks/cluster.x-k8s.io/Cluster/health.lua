return require("driftcheck.cluster_api").judge({ Provisioned = true })
