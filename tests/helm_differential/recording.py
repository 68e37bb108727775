"""Tells the stories to a real Helm and a real API server, and writes down how each ends."""

import json
import random
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from stories import WIDGET_CRD, Json, story

KINDS = "deployments,services,configmaps,secrets,widgets"


def run(*command: str, stdin: str = "", check: bool = True) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=check)


def helm(case: Json, verb: str, manifests: list[Json]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as chart:
        Path(chart, "Chart.yaml").write_text("apiVersion: v2\nname: shop\nversion: 1.0.0\n")
        Path(chart, "templates").mkdir()
        for number, manifest in enumerate(manifests):
            Path(chart, "templates", f"{number}.yaml").write_text(json.dumps(manifest, indent=1))
        flags = ["--create-namespace"] if verb == "install" else []
        return run(case["helm"], verb, "shop", chart, "-n", case["name"], *flags, check=verb == "install")


def dump() -> dict[str, list[Json]]:
    by_namespace = defaultdict(list)
    for item in json.loads(run("kubectl", "get", KINDS, "-A", "-o", "json", "--show-managed-fields").stdout)["items"]:
        by_namespace[item["metadata"]["namespace"]].append(item)
    return by_namespace


def record(helms: list[str], seed: int, count: int) -> list[Json]:
    rng = random.Random(seed)
    stories = [story(rng) for _ in range(count)]
    cases: list[Json] = [{"name": f"s{seed}-{n}", "helm": helms[n % len(helms)]} for n in range(count)]
    run("kubectl", "apply", "-f", "-", stdin=json.dumps(WIDGET_CRD))
    run("kubectl", "wait", "--for=condition=Established", "crd/widgets.example.com")

    def begin(number: int) -> None:
        helm(cases[number], "install", stories[number].before)
        for edit in stories[number].edits:
            # An edit of an object that this chart lacks just fails.
            run("kubectl", "-n", cases[number]["name"], *edit, check=False)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(begin, range(count)))
        before = dump()
        ends = list(pool.map(lambda n: helm(cases[n], "upgrade", stories[n].after), range(count)))
    after = dump()
    versions = {program: run(program, "version", "--template={{.Version}}").stdout.split("+")[0] for program in helms}
    for case, told, end in zip(cases, stories, ends, strict=True):
        name = case["name"]
        case.update(helm=versions[case["helm"]], git=told.after, edits=told.edits, live=before[name], after=after[name])
        case["error"] = end.stderr if end.returncode else ""
    return cases
