return require("driftcheck.gateway").route()
