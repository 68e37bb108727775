"""Seeded random Kustomizations, each at two revisions, with hand edits in between."""

import copy
import json
import random
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

GROUP = "kustomize.toolkit.fluxcd.io"
REFERENCES = [
    "${WORD}", "x-${WORD}-y", "${UNSET:=fallback}", "${UNSET:-${WORD}}", "${WORD^^}", "${WORD^}", "${HOST%%.*}",
    "${HOST#*.}", "${HOST##*.}", "${HOST%.*}", "${HOST/./-}", "${HOST//./-}", "${HOST/#shop/mall}", "${HOST/%org/net}",
    "${HOST:2:5}", "${HOST: -3}", "n${#HOST}", "$${WORD}", "$WORD", "a$$b", "${TOKEN}", "t-${TOKEN^^}", "u${UNSET}",
    "${WORD:+other}", "first\n${HOST}\n", "a long line " * 9 + "${WORD} and more", "plain", "${WORD}: quoted",
]  # fmt: skip


@dataclass
class Revision:
    """`name` is also the namespace, and the folder of the files."""

    name: str
    spec: Json
    objects: dict[str, Json]
    settings: dict[str, str]
    token: str
    own_kustomization: Json | None = None
    ignored: list[str] = field(default_factory=list)

    def definition(self) -> Json:
        source = {"kind": "GitRepository", "name": "repo", "namespace": "default"}
        spec = {"interval": "1h", "path": f"./{self.name}/app", "sourceRef": source, **self.spec}
        metadata = {"name": self.name, "namespace": self.name}
        return {"apiVersion": f"{GROUP}/v1", "kind": "Kustomization", "metadata": metadata, "spec": spec}

    def variables(self) -> list[Json]:
        common = {"apiVersion": "v1", "metadata": {"name": "vars", "namespace": self.name}}
        secret = {**common, "kind": "Secret", "stringData": {"TOKEN": self.token}}
        return [{**common, "kind": "ConfigMap", "data": self.settings}, secret]

    def files(self) -> dict[str, str]:
        patch = [{"op": "add", "path": "/metadata/labels", "value": {"part": "extra"}}]
        component = {
            "apiVersion": "kustomize.config.k8s.io/v1alpha1",
            "kind": "Component",
            "patches": [{"target": {"kind": "Service"}, "patch": json.dumps(patch)}],
        }
        files = {f"app/{name}": body for name, body in self.objects.items()}
        files["extra/kustomization.yaml"] = component
        if self.own_kustomization is not None:
            files["app/kustomization.yaml"] = {"resources": sorted(self.objects), **self.own_kustomization}
        texts = {name: json.dumps(body) for name, body in files.items()}
        if self.ignored:
            texts["app/.sourceignore"] = "\n".join(self.ignored)
        return {f"{self.name}/{name}": text for name, text in texts.items()}


def manifest(dice: random.Random, kind: str, name: str, namespace: str) -> Json:
    def values() -> dict[str, str]:
        return {key: dice.choice(REFERENCES) for key in dice.sample("abcde", dice.randint(1, 4))}

    body: Json = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}}
    if kind == "ConfigMap":
        body["data"] = values()
    elif kind == "Secret":
        body["stringData"] = values()
    elif kind == "Service":
        body["spec"] = {"selector": {"app": name}, "ports": [{"name": "http", "port": dice.choice([80, 81])}]}
    else:
        env = [{"name": key.upper(), "value": value} for key, value in sorted(values().items())]
        container = {"name": "app", "image": f"web:{dice.randint(1, 2)}", "env": env}
        template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}}
        body |= {"apiVersion": "apps/v1", "spec": {"selector": {"matchLabels": {"app": name}}, "template": template}}
        if dice.random() < 0.6:
            body["spec"]["replicas"] = dice.choice([1, 2, "${COUNT}"])
    if dice.random() < 0.25:
        switches = ["substitute=disabled", "reconcile=disabled", "ssa=Merge", "ssa=IfNotPresent", "ssa=Ignore"]
        key, value = dice.choice([*switches[kind == "Deployment" :], "prune=disabled"]).split("=")
        body["metadata"]["annotations"] = {f"{GROUP}/{key}": value}
    return body


def spec(dice: random.Random, namespace: str) -> Json:
    patch = [{"op": "add", "path": "/spec/minReadySeconds", "value": dice.randint(1, 2)}]
    optional: Json = {
        "targetNamespace": namespace,
        "commonMetadata": {"labels": {"team": dice.choice("ab")}, "annotations": {"note": "${WORD}"}},
        "patches": [{"target": {"kind": "Deployment"}, "patch": json.dumps(patch)}],
        "images": [dice.choice([{"name": "web", "newTag": "9"}, {"name": "web", "newName": "mirror/web"}])],
        "components": ["../extra"],
    }
    sources: list[Json] = [{"kind": "ConfigMap", "name": "vars"}, {"kind": "Secret", "name": "vars"}]
    sources += [{"kind": "ConfigMap", "name": "absent", "optional": True}] * dice.randint(0, 1)
    inline = {"COUNT": dice.choice("23"), **({"WORD": "inline"} if dice.random() < 0.3 else {})}
    chosen = {key: value for key, value in optional.items() if dice.random() < 0.4}
    return {**chosen, "prune": dice.random() < 0.8, "postBuild": {"substitute": inline, "substituteFrom": sources}}


def revisions(seed: int) -> tuple[Revision, Revision]:
    dice, name = random.Random(seed), f"case-{seed}"
    kinds = {"map.yaml": "ConfigMap", "sub/more.yml": "ConfigMap", "web.yaml": "Deployment"}
    kinds |= {"sub/deep/port.yaml": "Service", "key.yaml": "Secret"}

    def made(file: str) -> Json:
        return manifest(dice, kinds[file], file.split("/")[-1].split(".")[0], name)

    objects = {file: made(file) for file in ["map.yaml", *dice.sample(sorted(kinds), 4)]}
    old = Revision(name, spec(dice, name), objects, {"WORD": "blue", "HOST": "shop.example.org"}, "t0ken")
    old.spec |= dice.choice([{}, {}, {"namePrefix": "a-"}, {"nameSuffix": "-z"}])
    if dice.random() < 0.4:
        generator = [{"name": "made", "namespace": name, "literals": ["k=${WORD}"]}]
        extras: list[Json] = [{}, {"images": [{"name": "web", "newTag": "5"}]}, {"configMapGenerator": generator}]
        old.own_kustomization = dice.choice(extras)
    new = copy.deepcopy(old)
    for change in dice.sample(range(8), dice.randint(0, 2)):
        file = dice.choice(sorted(kinds))
        if change < 3:
            new.objects[file] = made(file)
        elif change == 3 and file != "map.yaml":
            new.objects.pop(file, None)
        elif change == 4:
            new.spec = spec(dice, name)
        elif change == 5:
            new.settings["WORD"] = "green"
        elif change == 6:
            new.token = "r0tated"
        elif new.own_kustomization is None:
            new.ignored = dice.choice([["sub/"], ["*.yml"], ["/web.yaml", "deep"], ["sub/*", "!more.yml"]])
    return old, new


def hand_edit(dice: random.Random, kind: str) -> tuple[str, Json]:
    """A field manager, and its merge patch."""
    edits: dict[str, list[Json]] = {
        "ConfigMap": [{"data": {"a": "by hand"}}, {"data": {"extra": "1"}}, {"data": {"b": None}}],
        "Secret": [{"data": {"a": "eA=="}}],
        "Service": [{"spec": {"sessionAffinity": "ClientIP"}}, {"spec": {"ports": [{"port": 80, "targetPort": 90}]}}],
        "Deployment": [{"spec": {"replicas": 7}}, {"spec": {"minReadySeconds": 30}}],
    }
    label: Json = {"metadata": {"labels": {"edited": "yes"}}}
    return dice.choice(["kubectl-edit", "kubectl-patch", "some-operator"]), dice.choice([label, *edits[kind]])
