return require("driftcheck.strimzi").judge("Creating")
