return require("driftcheck.analysis").judge("status.analysisRuns")
