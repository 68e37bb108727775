return require("driftcheck.conditions").summary("Synced")
