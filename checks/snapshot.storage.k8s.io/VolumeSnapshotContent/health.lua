return require("driftcheck.snapshot").judge()
