return require("driftcheck.flux").judge()
