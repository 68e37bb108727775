"""Random policies, quotas, LimitRanges and Pod Security levels, and random objects for them to judge."""

import random

from case import Json

GROUP = "admissionregistration.k8s.io/v1"
RESOURCES = {
    "Pod": ("", "pods"),
    "Deployment": ("apps", "deployments"),
    "StatefulSet": ("apps", "statefulsets"),
    "DaemonSet": ("apps", "daemonsets"),
    "Job": ("batch", "jobs"),
    "CronJob": ("batch", "cronjobs"),
    "ConfigMap": ("", "configmaps"),
    "Service": ("", "services"),
    "PersistentVolumeClaim": ("", "persistentvolumeclaims"),
}
POD_SPECS = {"Pod": "object.spec", "CronJob": "object.spec.jobTemplate.spec.template.spec"} | {
    kind: "object.spec.template.spec" for kind in ("Deployment", "StatefulSet", "DaemonSet", "Job")
}
AMOUNTS = {"cpu": ["50m", "100m", "250m", "0.5", "1", "2"], "memory": ["64Mi", "128Mi", "200M", "512Mi", "1Gi", "2Gi"]}
SIZES = ["1Gi", "2Gi", "5Gi", "20Gi"]
IMAGES = ["registry.example/web:1.2.3", "registry.example/web:latest", "nginx", "other.example:5000/a/b:v2"]
TEAMS = ["red", "blue", "Green_1"]

#: Each `{…}` is filled in at random.
OF_ANY_OBJECT = [
    "object.metadata.labels.team == '{team}'",
    "object.metadata.?labels.team.orValue('') != '{team}'",
    "'team' in object.metadata.labels && !format.dns1123Label().validate(object.metadata.labels['team']).hasValue()",
    "!has(object.metadata.annotations) || object.metadata.annotations.all(k, k.startsWith('example.com/'))",
    "object.metadata.annotations.size() < {n}",
    "oldObject == null || object.metadata.?labels.team == oldObject.metadata.?labels.team",
    "object.metadata.labels == oldObject.metadata.labels",
    "request.operation == 'UPDATE' || object.metadata.name.matches('^new-[0-9]*[0-4]$')",
    "namespaceObject.metadata.labels.tier == 'prod' || has(object.metadata.labels.team)",
    "object.metadata.labels.exists(k, v, v == params.data.team)",
    "size(object.metadata.labels) <= int(params.data.most)",
    "object.spec.replicas <= {n}",
    "!has(object.spec) || object.spec.?type.orValue('') != 'NodePort'",
    "object.spec.ports.all(p, p.protocol == 'TCP' && p.targetPort == p.port)",
    "quantity(object.spec.resources.requests.storage).isLessThan(quantity('{size}'))",
    "object.spec.?storageClassName.orValue('none') in ['fixed', 'none']",
    "object.data.all(k, object.data[k].size() < {n})",
]
OF_PODS = [
    "{pod}.containers.all(c, c.image.startsWith('registry.example/'))",
    "variables.containers.all(c, c.imagePullPolicy != 'Always')",
    "variables.containers.map(c, c.image.split(':')).all(parts, isSemver(parts[size(parts) - 1], true))",
    "variables.containers.exists_one(c, has(c.resources.limits))",
    "variables.containers.all(c, quantity(c.resources.requests.cpu).compareTo(quantity('{cpu}')) <= 0)",
    "variables.containers.map(c, quantity(c.resources.?limits.memory.orValue('0')).asApproximateFloat()).sum() < 6e8",
    "variables.containers.all(c, c.?securityContext.runAsUser.or({pod}.?securityContext.runAsUser).orValue(1) > 0)",
    "variables.containers.all(c, c.securityContext.allowPrivilegeEscalation == false)",
    "!has({pod}.volumes) || {pod}.volumes.all(v, has(v.emptyDir) || has(v.projected))",
    "{pod}.containers.all(c, size(c.?volumeMounts.orValue([])) < 1)",
    "{pod}.?serviceAccountName.orValue('') != 'default'",
    "{pod}.?priority.orValue(0) < 100 && {pod}.terminationGracePeriodSeconds == 30",
    "size({pod}.?tolerations.orValue([])) < {n}",
    "variables.containers.all(c, sets.contains(['CHOWN'], c.?securityContext.capabilities.add.orValue([])))",
    "!has({pod}.hostNetwork) && !has({pod}.overhead)",
]
#: Settings that break one control of Pod Security each, at some level or version.
OF_A_CONTAINER: list[Json] = [
    {"privileged": True, "allowPrivilegeEscalation": None},
    {"allowPrivilegeEscalation": None},
    {"capabilities": {"add": ["NET_BIND_SERVICE"], "drop": ["ALL"]}},
    {"capabilities": {"add": ["CHOWN"], "drop": ["ALL"]}},
    {"capabilities": {"add": ["NET_ADMIN"]}},
    {"runAsUser": 0},
    {"runAsNonRoot": False},
    {"seccompProfile": {"type": "Unconfined"}},
    {"appArmorProfile": {"type": "Unconfined"}},
    {"seLinuxOptions": {"type": "container_engine_t"}},
]
OF_A_POD: list[Json] = [
    {"hostNetwork": True},
    {"hostPID": True},
    {"securityContext": {}},
    {"securityContext": {"runAsNonRoot": True}},
    {"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_keepalive_time", "value": "1"}]}},
    {"volumes": [{"name": "v", "hostPath": {"path": "/data"}}]},
    {"volumes": [{"name": "v", "nfs": {"server": "nfs.example", "path": "/"}}]},
    {"volumes": [{"name": "v"}]},
    {"serviceAccountName": "runner"},
    {"serviceAccountName": "absent"},
    {"automountServiceAccountToken": False},
    {"priorityClassName": "high"},
    {"priorityClassName": "high"},
    {"priorityClassName": "absent"},
    {"runtimeClassName": "heavy"},
    {"runtimeClassName": "absent"},
    {"resources": {"limits": {"cpu": "2", "memory": "2Gi"}}},
]


def named(api_version: str, kind: str, name: str, namespace: str = "", **fields: Json) -> Json:
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def policy(name: str, kinds: list[str], spec: Json, binding: Json, operations: list[str]) -> list[Json]:
    """It applies to the objects whose label `check` is its name."""
    rules = [
        {"apiGroups": [group], "apiVersions": ["*"], "operations": operations, "resources": [plural]}
        for group, plural in map(RESOURCES.__getitem__, kinds)
    ]
    constraints = {"resourceRules": rules, "objectSelector": {"matchLabels": {"check": name}}}
    return [
        named(GROUP, "ValidatingAdmissionPolicy", name, spec=spec | {"matchConstraints": constraints}),
        named(GROUP, "ValidatingAdmissionPolicyBinding", name, spec={"policyName": name} | binding),
    ]


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def some(self, choices: dict[str, list[str]], probability: float) -> dict[str, str]:
        return {name: self.choice(values) for name, values in choices.items() if self.chance(probability)}

    def namespace_labels(self) -> dict[str, str]:
        levels = {"pod-security.kubernetes.io/enforce": ["privileged", "baseline", "restricted", "restricted"]}
        versions = ["latest", *(f"v1.{minor}" for minor in (7, 18, 21, 22, 24, 28, 30, 33, 40))]
        others = {"pod-security.kubernetes.io/enforce-version": versions, "tier": ["prod", "dev"]}
        return self.some(levels | others, 0.65)

    def limit_range(self, namespace: str) -> Json:
        low, middle, high = ({name: it[at : at + 2] for name, it in AMOUNTS.items()} for at in (0, 2, 4))
        container = {"min": self.some(low, 0.3), "default": self.some(middle, 0.5), "max": self.some(high, 0.3)}
        limits = [
            {"type": "Container", "maxLimitRequestRatio": self.some({"cpu": ["2", "4"]}, 0.2)} | container,
            {"type": "Pod", "max": self.some(high, 0.2), "min": self.some(low, 0.2)},
            {"type": "PersistentVolumeClaim", "max": {"storage": self.choice(SIZES[1:])}},
        ]
        return named("v1", "LimitRange", "limits", namespace, spec={"limits": limits})

    def quota(self, namespace: str, name: str) -> Json:
        compute = {f"{lead}{name}": it[3:] for name, it in AMOUNTS.items() for lead in ("", "requests.", "limits.")}
        counted = ["pods", "configmaps", "services", "services.nodeports", "services.loadbalancers", "count/jobs.batch"]
        counts = {name: ["0", "1", "2", "3", "9"] for name in [*counted, "count/deployments.apps"]}
        storage = {"requests.storage": SIZES[1:], "fixed.storageclass.storage.k8s.io/requests.storage": SIZES}
        spec: Json = {"hard": self.some(compute, 0.15) | self.some(counts | storage, 0.25)}
        if self.chance(0.3):
            by_class = {"scopeName": "PriorityClass", "operator": self.choice(["In", "NotIn"]), "values": ["high"]}
            scope = self.choice(["BestEffort", "NotBestEffort", "Terminating", "NotTerminating"])
            spec = self.choice([{"scopes": [scope]}, {"scopeSelector": {"matchExpressions": [by_class]}}])
            spec["hard"] = {"pods": self.choice(["0", "1", "2"])}
        return named("v1", "ResourceQuota", name, namespace, spec=spec)

    def expression(self, pod: str | None) -> str:
        def one() -> str:
            text = self.choice(OF_PODS if pod and self.chance(0.7) else OF_ANY_OBJECT)
            picks = {"team": TEAMS, "n": ["1", "2", "3"], "size": SIZES, "cpu": AMOUNTS["cpu"]}
            return text.format(pod=pod, **self.some(picks, 1))

        shape = self.choice(["{}", "{}", "!({})", "({}) || ({})", "({}) && ({})", "({}) ? ({}) : true"])
        return shape.format(one(), one())

    def policy(self, name: str, namespace: str, kind: str) -> list[Json]:
        pod = POD_SPECS.get(kind)
        containers = f"{pod}.containers + {pod}.?initContainers.orValue([])" if pod else "[]"
        spec = {
            "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"},
            "failurePolicy": self.choice(["Fail", "Fail", "Ignore"]),
            "variables": [{"name": "containers", "expression": containers}],
            "matchConditions": [{"name": "when", "expression": self.expression(None)}] if self.chance(0.2) else [],
            "validations": [{"expression": self.expression(pod)} for _ in range(self.randint(1, 2))],
        }
        which: Json = self.choice([{"name": "params"}] * 6 + [{"name": "absent"}, {"selector": {}}])
        tier = {"key": "tier", "operator": self.choice(["In", "NotIn"]), "values": ["prod"]}
        binding: Json = {
            "validationActions": self.choice([["Deny"]] * 6 + [["Warn"], ["Audit", "Deny"], ["Audit"]]),
            "paramRef": which | {"parameterNotFoundAction": self.choice(["Allow", "Deny"])},
            "matchResources": {"namespaceSelector": {"matchExpressions": [tier] if self.chance(0.2) else []}},
        }
        binding["paramRef"] |= {"namespace": namespace} if self.chance(0.5) else {}
        return policy(name, [kind], spec, binding, self.choice([["CREATE", "UPDATE"], ["*"], ["CREATE"], ["UPDATE"]]))

    def container(self, name: str) -> Json:
        context = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
        context |= self.choice(OF_A_CONTAINER) if self.chance(0.2) else {}
        resources: Json = {"requests": {}, "limits": {}}
        for resource, amounts in AMOUNTS.items():
            for section, at in zip(resources, sorted(self.choices(range(len(amounts)), k=2)), strict=True):
                resources[section] |= {resource: amounts[at]} if self.chance(0.6) else {}
        container = {"name": name, "image": self.choice(IMAGES), "resources": resources}
        probe = {"readinessProbe": {"tcpSocket": {"port": 80, "host": "web.example"}}}
        extra: Json = self.choice([{"ports": [{"containerPort": 80, "hostPort": 80}]}, probe, *[{}] * 20])
        context = {key: value for key, value in context.items() if value is not None}
        return container | {"securityContext": context} | (extra if name != "init" else {})

    def pod_spec(self) -> Json:
        spec: Json = {
            "securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}},
            "containers": [self.container(name) for name in ["web", "proxy"][: self.choice([1, 1, 2])]],
        }
        if self.chance(0.25):
            spec["initContainers"] = [self.container("init") | self.choice([{}, {"restartPolicy": "Always"}])]
        for setting in self.sample(OF_A_POD, self.choice([0, 0, 1, 1, 2])):
            spec |= setting
        return spec

    def manifest(self, kind: str, name: str, namespace: str, check: str) -> Json:
        labels = {"check": check} | self.some({"team": TEAMS}, 0.7)
        template = {"metadata": {"labels": labels | {"app": name}}, "spec": self.pod_spec()}
        job = {"template": template | {"spec": template["spec"] | {"restartPolicy": "Never"}}}
        ports = [{"name": f"p{port}", "port": port} for port in range(80, self.randint(81, 82))]
        size = {"requests": {"storage": self.choice(SIZES)}}
        spec = {
            "Pod": template["spec"] | ({"activeDeadlineSeconds": 60} if self.chance(0.2) else {}),
            "Job": job,
            "CronJob": {"schedule": "@daily", "jobTemplate": {"spec": job}},
            "Service": {"type": self.choice(["ClusterIP", "NodePort", "LoadBalancer"]), "ports": ports},
            "PersistentVolumeClaim": {"accessModes": ["ReadWriteOnce"], "resources": size}
            | self.some({"storageClassName": ["fixed", "growing"]}, 0.7),
        }.get(kind, {"selector": {"matchLabels": {"app": name}}, "template": template})
        body = {"data": self.some({"a": ["1", "12"], "b": ["123"]}, 0.7)} if kind == "ConfigMap" else {"spec": spec}
        manifest = named(f"{RESOURCES[kind][0]}/v1".lstrip("/"), kind, name, namespace, **body)
        annotations = self.some({"example.com/note": ["a"], "note": ["b"]}, 0.3)
        manifest["metadata"] |= {"labels": labels} | ({"annotations": annotations} if annotations else {})
        return manifest
