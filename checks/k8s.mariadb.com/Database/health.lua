return require("driftcheck.mariadb").sql_object()
