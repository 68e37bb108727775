return require("driftcheck.gateway").judge()
