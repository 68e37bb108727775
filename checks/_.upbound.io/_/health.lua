return require("driftcheck.crossplane").judge()
