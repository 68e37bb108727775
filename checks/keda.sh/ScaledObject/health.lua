return require("driftcheck.keda").judge()
