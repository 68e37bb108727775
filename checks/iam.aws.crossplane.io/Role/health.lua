return require("driftcheck.crossplane").managed_resource()
