return require("driftcheck.analysis").judge("status.metricResults")
