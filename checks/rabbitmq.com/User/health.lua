return require("driftcheck.rabbitmq").judge()
