return require("driftcheck.conditions").summary("Ready")
