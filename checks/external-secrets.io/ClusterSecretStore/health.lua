return require("driftcheck.conditions").by_one("Ready")
