return require("driftcheck.strimzi").judge()
