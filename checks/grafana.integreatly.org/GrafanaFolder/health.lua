return require("driftcheck.grafana").judge()
