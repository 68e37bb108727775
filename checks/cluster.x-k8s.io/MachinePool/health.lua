-- Scaling, unlike ScalingUp and ScalingDown, means that an outside autoscaler is at work.
return require("driftcheck.cluster_api").judge({ Running = true, Scaling = true })
