"""Random values: mostly what somebody might write in a field of that name and type."""

import random
import re

from case import Json
from openapi import Type

WORDS = ["app", "data", "http", "web", "blue", "extra", "main"]
KEYS = ["app", "tier", "zone", "example.com/team", "note"]
QUANTITIES: list[Json] = ["100m", "0.5", 1, "2", "64Mi", "1024Mi", "1.5Gi", "20Gi", "1e3", "1000M", 0.25, "0"]
RESOURCES = ["cpu", "memory", "ephemeral-storage", "storage", "example.com/gpu", "hugepages-2Mi", "pods"]

#: The first pattern that matches the end of `Type.field` gives its values.
TEXTS: list[tuple[str, list[str]]] = [
    (r"\.image|\.reference", ["example.com/app:2", "example.com/app", "app:latest", "app@sha256:" + "ab" * 32]),
    (r"\.schedule", ["*/5 * * * *", "@daily", "0 0 1 JAN MON-FRI", "@every 1h", "0 1,13 ? * *", "TZ=UTC 0 1 * * *"]),
    (r"\.timeZone", ["Europe/Paris", "UTC", "Local"]),
    (r"\.fieldPath", ["metadata.name", "metadata.labels['app']", "metadata.labels", "status.podIP", "spec.nodeName"]),
    (r"ResourceFieldSelector\.resource", ["limits.cpu", "requests.memory"]),
    (r"\.clusterIPs?", ["None", "", "10.96.200.7"]),
    (r"(\.ip|IPs?|\.nameservers|Endpoint\.addresses)", ["192.0.2.7", "192.0.2.8", "198.51.100.1", "2001:db8::1"]),
    (r"(\.cidr|\.except|Ranges)", ["192.0.2.0/24", "192.0.2.64/26", "2001:db8::/64"]),
    (r"\.(hosts?|externalName|searches|hostnames|server)|Webhook\.name", ["a.example.com", "b.example.com"]),
    (r"(KeyToPath|File|Projection|Selector)\.path|subPath(Expr)?|Profile", ["file", "dir/file"]),
    (r"\.jsonPath|ReplicasPath|SelectorPath", [".spec.size", ".status.size"]),
    (r"[pP]ath|Dir|URLs", ["/data", "/srv/app", "/", "/healthz"]),
    (r"\.url", ["https://hook.example.com/check"]),
    (r"[eE]xpression", ["true", "1 < 2", "'text'"]),
    (r"\.(finalizers|conditionType|controller|managedBy|loadBalancerClass)", ["example.com/a", "example.com/c"]),
    (r"\.apiVersion", ["v1", "apps/v1"]),
    (r"\.(apiVersions|\w+ReviewVersions)|DefinitionVersion\.name", ["v1", "v1beta1", "v2"]),
    (r"\.apiGroups?", ["", "apps", "example.com", "rbac.authorization.k8s.io", "*"]),
    (r"\.verbs", ["get", "list", "create", "*"]),
    (r"\.resources", ["pods", "things", "things/scale", "*"]),
    (r"(Subject|RoleRef)\.kind", ["User", "Group", "ServiceAccount", "Role", "ClusterRole"]),
    (r"\.kind", ["Deployment", "PersistentVolumeClaim", "Thing"]),
    (r"Rule(WithOperations)?\.scope", ["Namespaced", "Cluster", "*"]),
    (r"\.scope", ["Namespaced", "Namespace", "Cluster"]),
    (r"(ExitCodes|LabelSelectorRequirement)\.operator", ["In", "NotIn", "Exists", "DoesNotExist"]),
    (r"ContainerResizePolicy\.restartPolicy", ["NotRequired", "RestartContainer"]),
    (r"Container\.restartPolicy", ["Always", "Never", "OnFailure"]),
    (r"ContainerRestartRule\.action", ["Restart"]),
    (r"(\.resourceName|ResourceMetricSource\.name)", ["cpu", "memory"]),
    (r"\.recursiveReadOnly", ["Disabled", "IfPossible", "Enabled"]),
    (r"\.seLinuxChangePolicy", ["Recursive", "MountOption"]),
    (r"\.medium", ["Memory", ""]),
    (r"PodOS\.name", ["linux", "windows"]),
    (r"\.(add|drop)", ["ALL", "NET_ADMIN"]),
    (r"Sysctl\.name", ["net.core.somaxconn", "kernel.shm_rmid_forced"]),
    (r"\.when(Deleted|Scaled)", ["Retain", "Delete"]),
    (r"MetricSpec\.type", ["Resource", "Pods", "Object", "External", "ContainerResource"]),
    (r"MetricTarget\.type", ["Utilization", "Value", "AverageValue"]),
    (r"HPAScalingPolicy\.type", ["Pods", "Percent"]),
    (r"\.selectPolicy", ["Max", "Min", "Disabled"]),
    (r"LimitRangeItem\.type", ["Pod", "Container", "PersistentVolumeClaim"]),
    (r"Secret\.type", ["Opaque", "kubernetes.io/tls", "kubernetes.io/basic-auth", "example.com/other"]),
    (r"(JSONSchemaProps|ColumnDefinition)\.type", ["string", "integer", "object", "array", "boolean"]),
    (r"\.x-kubernetes-(list|map)-type", ["atomic", "set", "map", "granular"]),
    (r"Conversion\.strategy", ["None", "Webhook"]),
    (r"FlowDistinguisherMethod\.type", ["ByUser", "ByNamespace"]),
    (r"LimitResponse\.type", ["Queue", "Reject"]),
    (r"PriorityLevelConfigurationSpec\.type", ["Limited", "Exempt"]),
    (r"\.parameterNotFoundAction", ["Allow", "Deny"]),
    (r"\.fsGroupPolicy", ["File", "None", "ReadWriteOnceWithFSType"]),
    (r"\.volumeLifecycleModes", ["Persistent", "Ephemeral"]),
    (r"\.trafficDistribution", ["PreferClose", "PreferSameNode"]),
    (r"Pattern\.status", ["True", "False"]),
    (r"\.iqn", ["iqn.2001-04.com.example:disk"]),
    (r"\.(key|topologyKey|\w+LabelKeys)", KEYS),
]
NUMBERS: list[tuple[str, list[int]]] = [
    (r"[nN]odePort", [0, *range(30000, 30080)]),
    (r"[pP]ort|\.number", [80, 443, 8080, 9090]),
    (r"[mM]ode", [0o644, 0o400, 0o755, 0]),
    (r"\.expirationSeconds|RequestSpec\.\w+", [600, 3600, 7200]),
    (r"\.successThreshold", [1, 1, 2]),
]
ODD_TEXTS = [
    "Not_Valid",
    "two words",
    "-edge",
    "a.b",
    "x" * 64,
    "y" * 254,
    "../up",
    "/abs",
    "a/b/c",
    "*",
    "7",
    "é",
    " ",
]
ODD_NUMBERS = [-1, 0, 1, 101, 70000, 2**31 - 1, 2**31]
ODD_INT_OR_STRINGS: list[Json] = [-1, 0, 70000, "0%", "150%", "80", "Not_Valid", ""]
ODD_QUANTITIES: list[Json] = ["-1", "1GB", "1 Gi", "1500u", "9Ei", ""]


class Values:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def likely(self, of: Type, place: str, depth: int = 0) -> Json:
        """A value that the server may well accept. `place` is `Type.field`."""
        choice = self._rng.choice
        if "enum" in of.schema:
            return choice(of.schema["enum"])
        match of.kind:
            case "object":
                return self._object(of, depth)
            case "map":
                return {self.key(of, place): self.likely(of.child(""), place, depth + 1) for _ in range(choice([1, 2]))}
            case "array":
                return [self.likely(of.child(0), place, depth + 1) for _ in range(choice([1, 1, 2]))]
            case "boolean":
                return choice([True, False])
            case "integer" | "number":
                return choice(_hinted(NUMBERS, place) or [0, 1, 2, 3, 10, 30, 100])
            case "quantity":
                return choice(QUANTITIES)
            case "int-or-string":
                return choice([80, 8080, "http"] if place.lower().endswith("port") else [0, 1, 2, "25%", "100%"])
            case "string":
                return self._text(of, place)
        return choice([{"a": 1}, {"b": {"c": ["d"]}}, "text", 5])

    def odd(self, of: Type) -> Json:
        """A scalar of the right type that tries the limits."""
        by_kind: dict[str, list[Json]] = {
            "integer": ODD_NUMBERS,
            "number": [-1, 0, 0.5],
            "int-or-string": ODD_INT_OR_STRINGS,
            "quantity": ODD_QUANTITIES,
            "boolean": [True, False],
        }
        return self._rng.choice(by_kind.get(of.kind, ODD_TEXTS))

    def key(self, of: Type, place: str) -> str:
        if of.child("").kind == "quantity":
            return self._rng.choice(RESOURCES[:2] * 3 + RESOURCES)
        return self._rng.choice(WORDS if re.search(r"([dD]ata|properties)$", place) else KEYS)

    def _object(self, of: Type, depth: int) -> Json:
        optional = [name for name in of.fields if name not in of.required]
        count = self._rng.choice([0, 1, 1, 1, 2]) if depth < 5 else 0
        names = of.required + self._rng.sample(optional, min(count, len(optional)))
        # The server wants these although its schema says that they are optional.
        names += [name for name in ("name", "image") if name in optional and name not in names]
        return {name: self.likely(of.child(name), f"{of.name}.{name}", depth + 1) for name in names}

    def _text(self, of: Type, place: str) -> str:
        if of.schema.get("format") == "byte":
            return self._rng.choice(["aGk=", "AAEC", "e30="])
        if of.schema.get("format") == "date-time":
            return "2026-01-02T03:04:05.000006Z" if of.name == "MicroTime" else "2026-01-02T03:04:05Z"
        return self._rng.choice(_hinted(TEXTS, place) or WORDS)


def _hinted(hints: list[tuple[str, list[Json]]], place: str) -> list[Json]:
    return next((values for pattern, values in hints if re.search(f"({pattern})$", place)), [])
