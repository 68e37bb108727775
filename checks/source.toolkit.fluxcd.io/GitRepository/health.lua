return require("driftcheck.flux").source()
