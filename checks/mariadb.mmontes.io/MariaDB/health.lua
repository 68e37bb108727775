return require("driftcheck.mariadb").server()
