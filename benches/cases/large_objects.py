"""Single objects so large that a quadratic step would show, in every output format and under the cap of refusals."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bench import Bench
from figures import Results, within
from measure import Answer
from samples import write

from cases.refusals import SECONDS, capped

Json = dict[str, Any]

ENV_ENTRIES, KEYS, LINES = 10_000, 50_000, 25_000
OUTPUTS = {"text": [], "-u": ["-u"], "markdown": ["-o", "markdown"], "json": ["-o", "json"]}


@dataclass(frozen=True)
class Edit:
    what: str
    old: Json
    new: Json
    apply: str
    # What the JSON report holds, and how often.
    reported: str
    times: int


def measure(bench: Bench) -> Results:
    figures = []
    for edit in edits():
        write(bench.folder / "git.json", json.dumps(edit.new, indent=4))
        write(bench.folder / "live.json", json.dumps(as_applied(edit.old, edit.apply), indent=4))
        answers = {
            "text": Answer(1, "1 to update"),
            "-u": Answer(1, "\n@@ "),
            "markdown": Answer(1, "1 to update"),
            "json": Answer(1, edit.reported, edit.times),
        }
        diff = ["diff", "--git", "git.json", "--live", "live.json", "--apply", edit.apply]
        costs = {name: capped(bench.driftcheck(answers[name], *diff, *flags)) for name, flags in OUTPUTS.items()}
        slowest = max(costs, key=lambda name: costs[name].seconds)
        figures.append(within(f"{edit.what}, {edit.apply}-side (`{slowest}`)", costs[slowest], SECONDS))
    return Results(figures)


def edits() -> Iterator[Edit]:
    def env(value: str) -> list[Json]:
        return [{"name": f"V{number}", "value": value} for number in range(ENV_ENTRIES)]

    def keys(value: str) -> Json:
        return config_map({f"k{number}": value for number in range(KEYS)})

    def lines(value: str) -> Json:
        return config_map(
            {"big": "".join(f"line {number:06} holds the {value} value of it.\n" for number in range(LINES))}
        )

    before, shuffled = deployment(env("old")), deployment(random.Random(1).sample(env("old"), ENV_ENTRIES))
    for apply in ("client", "server"):
        yield Edit("10,000 `env` entries changed", before, deployment(env("new")), apply, '"to": "new"', ENV_ENTRIES)
        yield Edit("10,000 `env` entries shuffled", before, shuffled, apply, '"action": "update"', 1)
        yield Edit("50,000 ConfigMap keys changed", keys("old"), keys("new"), apply, '"to": "new"', KEYS)
        yield Edit("A 1 MB value with every line changed", lines("old"), lines("new"), apply, '"field": "data.big"', 1)


def config_map(data: Json) -> Json:
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "big", "namespace": "shop"}, "data": data}


def deployment(env: list[Json]) -> Json:
    containers = [{"name": "web", "image": "example.com/web:1", "env": env}]
    pod = {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": containers}}
    spec = {"selector": {"matchLabels": {"app": "web"}}, "template": pod}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "big", "namespace": "shop"},
        "spec": spec,
    }


def as_applied(manifest: Json, apply: str) -> Json:
    """With the record of an apply. A server would refuse so long a last-applied annotation, so none is asked."""
    owned = {key: value for key, value in manifest.items() if key in ("data", "spec")}
    manager, operation = ("kubectl", "Apply") if apply == "server" else ("kubectl-client-side-apply", "Update")
    entry = {"manager": manager, "operation": operation, "apiVersion": manifest["apiVersion"], "fieldsType": "FieldsV1"}
    metadata = manifest["metadata"] | {"managedFields": [entry | {"fieldsV1": field_set(owned)}]}
    if apply == "client":
        metadata["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(manifest)}
    return manifest | {"metadata": metadata}


def field_set(value: object) -> Json:
    """In the form of `managedFields`, for objects whose lists are all keyed by name."""
    if isinstance(value, list):
        return {f'k:{{"name":"{item["name"]}"}}': {".": {}} | field_set(item) for item in value}
    if isinstance(value, dict):
        return {f"f:{key}": {} if key == "selector" else field_set(child) for key, child in value.items()}
    return {}
