"""Random stories of one release: a chart, hand edits, and the chart's next version."""

import base64
import random
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

#: Each setting of the chart with its values. None leaves the field or the object out.
SETTINGS: dict[str, list[Any]] = {
    "replicas": [None, 1, 2, 3],
    "image": ["web:1", "web:2", "web"],
    "pull": [None, "Always", "IfNotPresent"],
    "env": [None, {"A": "1"}, {"A": "2", "B": "1"}, {"B": "1", "A": "1"}],
    "args": [None, ["-v"], ["-v", "-x"]],
    "limits": [None, {"cpu": "500m"}, {"cpu": 1, "memory": "1Gi"}],
    "sidecar": [None, "proxy:1", "proxy:2"],
    "strategy": [None, {"type": "Recreate"}, {"rollingUpdate": {"maxSurge": 2}}],
    "labels": [None, {"team": "a"}, {"team": "b", "tier": "web"}],
    "annotations": [None, {"note": "a"}, {"owner": "b"}],
    "selector": ["web"] * 9 + ["other"],
    "config": [None, {"a": "1"}, {"a": "1", "b": "2"}, {"a": "3"}],
    "keep": [None, None, "keep"],
    "secret": [None, {"user": "a"}, {"user": "a", "word": "b"}, {"word": "c"}],
    "ports": [None, [80], [80, 443], [8080]],
    "affinity": [None, "ClientIP"],
    "widget": [None, {"size": 1}, {"size": 2, "tags": ["a"]}, {"size": 1, "tags": ["a", "b"], "style": {"hue": "red"}}],
    "extra": [None, None, {"a": "1"}],
}

#: What people do with kubectl between two upgrades.
HAND_EDITS = [
    ["scale", "deployment/web", "--replicas=5"],
    ["set", "image", "deployment/web", "web=web:hotfix"],
    ["set", "env", "deployment/web", "--containers=web", "DEBUG=1"],
    ["set", "env", "deployment/web", "--containers=web", "A=9"],
    ["label", "deployment/web", "--overwrite", "team=c"],
    ["annotate", "deployment/web", "ticket=1"],
    ["patch", "configmap/web", "-p", '{"data": {"a": "hand"}}'],
    ["patch", "configmap/web", "-p", '{"data": {"z": "hand"}}'],
    ["patch", "configmap/web", "-p", '{"data": {"a": null}}'],
    ["patch", "widget/web", "--type=merge", "-p", '{"spec": {"size": 7}}'],
    ["patch", "widget/web", "--type=merge", "-p", '{"spec": {"style": {"shade": "dark"}}}'],
    ["delete", "service/web"],
    ["create", "configmap", "extra", "--from-literal=a=0"],
]

WIDGET_CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "widgets.example.com"},
    "spec": {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [
            {
                "name": "v1",
                "served": True,
                "storage": True,
                "schema": {
                    "openAPIV3Schema": {
                        "type": "object",
                        "properties": {
                            "spec": {
                                "type": "object",
                                "properties": {
                                    "size": {"type": "integer"},
                                    "mode": {"type": "string", "default": "auto"},
                                    "tags": {"type": "array", "items": {"type": "string"}},
                                    "style": {"type": "object", "additionalProperties": {"type": "string"}},
                                },
                            }
                        },
                    }
                },
            }
        ],
    },
}


@dataclass(frozen=True)
class Story:
    before: list[Json]
    edits: list[list[str]]
    after: list[Json]


def story(rng: random.Random) -> Story:
    before = {name: rng.choice(values) for name, values in SETTINGS.items()}
    changed = rng.sample(sorted(SETTINGS), rng.choice([0, 1, 1, 2, 4]))
    after = before | {name: rng.choice(SETTINGS[name]) for name in changed}
    return Story(manifests(before), rng.sample(HAND_EDITS, rng.choice([0, 0, 1, 1, 2])), manifests(after))


def present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def manifests(values: Json) -> list[Json]:
    def made(api_version: str, kind: str, name: str = "web", **fields: Any) -> Json:
        return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}

    objects = [deployment(values)]
    if values["config"]:
        objects.append(made("v1", "ConfigMap", data=values["config"]))
        if values["keep"]:
            objects[-1]["metadata"]["annotations"] = {"helm.sh/resource-policy": "keep"}
    if values["extra"]:
        objects.append(made("v1", "ConfigMap", "extra", data=values["extra"]))
    if values["secret"]:
        data = {key: base64.b64encode(text.encode()).decode() for key, text in values["secret"].items()}
        objects.append(made("v1", "Secret", data=data))
    if values["ports"]:
        ports = [{"name": f"p{port}", "port": port} for port in values["ports"]]
        spec = present(selector={"app": "web"}, ports=ports, sessionAffinity=values["affinity"])
        objects.append(made("v1", "Service", spec=spec))
    if values["widget"]:
        objects.append(made("example.com/v1", "Widget", spec=values["widget"]))
    return objects


def deployment(values: Json) -> Json:
    web = present(
        name="web",
        image=values["image"],
        imagePullPolicy=values["pull"],
        args=values["args"],
        env=values["env"] and [{"name": name, "value": value} for name, value in values["env"].items()],
        resources=values["limits"] and {"limits": values["limits"]},
    )
    sidecars = [{"name": "proxy", "image": values["sidecar"]}] if values["sidecar"] else []
    labels = {"app": values["selector"]}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [web, *sidecars]}}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": present(name="web", labels=values["labels"], annotations=values["annotations"]),
        "spec": present(
            replicas=values["replicas"],
            strategy=values["strategy"],
            selector={"matchLabels": labels},
            template=template,
        ),
    }
