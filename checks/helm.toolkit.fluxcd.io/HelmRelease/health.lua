return require("driftcheck.flux").judge({ "Ready", "Released", "TestSuccess" }, 2)
