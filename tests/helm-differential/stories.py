"""Random stories of one release: a chart, perhaps an upgrade that went wrong, hand edits, and the next chart."""

import base64
import enum
import random
from dataclasses import dataclass, field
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

EVENTS = [
    *["pre-upgrade", "post-upgrade", "pre-install,pre-upgrade", "post-install, Post-Upgrade"] * 2,
    *["pre-upgrade,post-upgrade", "pre-install", "test", "pre-delete", "pre-upgrade,crd-install"],
]
DELETE_POLICIES = [None, None, "before-hook-creation", "hook-succeeded", "hook-failed", "hook-succeeded,hook-failed"]
WEIGHTS = [None, None, "-1", "5", "10", "first"]

KEEP = "helm.sh/resource-policy"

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
    ["annotate", "widget/web", "--overwrite", "note=hand"],
    ["delete", "service/web"],
    ["create", "configmap", "extra", "--from-literal=a=0"],
]

#: Every custom kind is in it, so that one `kubectl get` finds them all.
CATEGORY = "storied"


def crd(group: str, kind: str, fields: Json) -> Json:
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}}
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural, "categories": [CATEGORY]},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}],
        },
    }


WIDGET_CRD = crd(
    "example.com",
    "Widget",
    {
        "size": {"type": "integer"},
        "mode": {"type": "string", "default": "auto"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "style": {"type": "object", "additionalProperties": {"type": "string"}},
    },
)


class Mishap(enum.StrEnum):
    """How the revision before the judged upgrade ends."""

    FAILED_INSTALL = "failed install"
    FAILED_UPGRADE = "failed upgrade"
    PENDING = "pending"


@dataclass
class Story:
    #: Also its namespace.
    name: str
    before: list[Json]
    after: list[Json]
    edits: list[list[str]]
    #: Objects that someone creates beside the release.
    strangers: list[Json] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    mishap: Mishap | None = None
    #: The chart of the upgrade that fails or hangs.
    between: list[Json] = field(default_factory=list)


def story(rng: random.Random, name: str) -> Story:
    before = {setting: rng.choice(values) for setting, values in SETTINGS.items()}
    after = varied(rng, before)
    edits = rng.sample(HAND_EDITS, rng.choice([0, 0, 1, 1, 2]))
    told = Story(name, manifests(before), manifests(after), edits)
    plots = {add_hooks: 18, turn_into_hook: 8, add_crds: 6, drop_kept: 5, add_stranger: 8, add_mishap: 5, None: 50}
    if plot := rng.choices(list(plots), list(plots.values()))[0]:
        plot(rng, told, before)
    return told


def varied(rng: random.Random, values: Json) -> Json:
    changed = rng.sample(sorted(SETTINGS), rng.choice([0, 1, 1, 2, 4]))
    return values | {name: rng.choice(SETTINGS[name]) for name in changed}


def hook(rng: random.Random, kind: str, name: str) -> Json:
    annotations = {
        "helm.sh/hook": rng.choice(EVENTS),
        "helm.sh/hook-delete-policy": rng.choice(DELETE_POLICIES),
        "helm.sh/hook-weight": rng.choice(WEIGHTS),
    }
    return annotated(made("v1", kind, name, data={rng.choice("ab"): "YQ=="}), present(**annotations))


def add_hooks(rng: random.Random, told: Story, _: Json) -> None:
    for kind, name in rng.sample([("ConfigMap", "hook-a"), ("Secret", "hook-b"), ("ConfigMap", "hook-c")], 2):
        old = hook(rng, kind, name)
        told.before += rng.choice([[], [old], [old]])
        told.after.append(rng.choice([old, old | {"data": {"c": "Yg=="}}, hook(rng, kind, name)]))


def turn_into_hook(rng: random.Random, told: Story, _: Json) -> None:
    """Or the other way round."""
    sides = [made("v1", "ConfigMap", "turns", data={"a": "1"}), hook(rng, "ConfigMap", "turns")]
    for side in sides:
        annotated(side, rng.choice([{}, {}, {KEEP: "keep"}]))
    old, new = rng.choice([sides, sides, sides[::-1]])
    told.before.append(old)
    told.after.append(new)


def add_crds(rng: random.Random, told: Story, _: Json) -> None:
    group = f"{told.name}.example.com"
    for chart, choices in ((told.before, ["", "a", "a"]), (told.after, ["", "a", "ab", "ab"])):
        if fields := rng.choice(choices):
            chart.append(crd(group, "Gadget", {name: {"type": "integer"} for name in fields}))
            gadget = made(f"{group}/v1", "Gadget", spec={rng.choice(fields): 1})
            chart += rng.choice([[], [gadget], [gadget]])


def drop_kept(rng: random.Random, told: Story, _: Json) -> None:
    told.before.append(annotated(made("v1", "ConfigMap", "old"), rng.choice([{}, {KEEP: "keep"}])))
    edit = rng.choice([f"{KEEP}=keep", f"{KEEP}-", f"{KEEP}=Keep", "ticket=1"])
    told.edits.append(["annotate", "configmap/old", "--overwrite", edit])


def add_stranger(rng: random.Random, told: Story, _: Json) -> None:
    api_version, kind, section, old, new = rng.choice(
        [
            ("v1", "ConfigMap", "data", {"a": "1", "z": "1"}, {"a": rng.choice("12"), "b": "1"}),
            ("example.com/v1", "Widget", "spec", {"size": 1}, {"size": rng.choice([1, 2]), "tags": ["a"]}),
        ]
    )
    stranger: Json = made(api_version, kind, "theirs") | {section: old}
    if release := rng.choice([None, None, "shop", "other"]):
        annotated(stranger, {"meta.helm.sh/release-name": release, "meta.helm.sh/release-namespace": told.name})
        stranger["metadata"]["labels"] = {"app.kubernetes.io/managed-by": "Helm"}
    told.strangers.append(stranger)
    told.after.append(made(api_version, kind, "theirs") | {section: new})
    told.flags += rng.choice([[], ["--take-ownership"]])


def add_mishap(rng: random.Random, told: Story, before: Json) -> None:
    told.mishap = rng.choice([Mishap.FAILED_INSTALL, Mishap.FAILED_UPGRADE, Mishap.FAILED_UPGRADE, Mishap.PENDING])
    if told.mishap == Mishap.PENDING:
        # The upgrade that hung is tried again.
        told.between = told.after = manifests(before | {"image": "web:3"})
    elif told.mishap == Mishap.FAILED_UPGRADE:
        told.between = manifests(varied(rng, before) | {"extra": {"a": "1"}, "widget": {"size": 3}})


def made(api_version: str, kind: str, name: str = "web", **fields: Any) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def annotated(manifest: Json, annotations: Json) -> Json:
    if annotations:
        manifest["metadata"].setdefault("annotations", {}).update(annotations)
    return manifest


def present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def manifests(values: Json) -> list[Json]:
    objects = [deployment(values)]
    if values["config"]:
        objects.append(made("v1", "ConfigMap", data=values["config"]))
        if values["keep"]:
            annotated(objects[-1], {KEEP: "keep"})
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
        annotated(objects[-1], values["annotations"])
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
