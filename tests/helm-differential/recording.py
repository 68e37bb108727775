"""Tells the stories to a real Helm and a real API server, and writes down how each ends."""

import json
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations_with_replacement, cycle, islice
from pathlib import Path

from stories import CATEGORY, WIDGET_CRD, Json, Mishap, Story, annotated, made, story

KINDS = f"deployments,services,configmaps,secrets,customresourcedefinitions,{CATEGORY}"

#: The server refuses its key, after Helm has written everything else.
FAILING_HOOK = annotated(
    made("v1", "ConfigMap", "bad", data={"a b": ""}), {"helm.sh/hook": "post-install,post-upgrade"}
)
#: No controller runs it, so Helm waits.
HANGING_HOOK = annotated(
    made(
        "batch/v1",
        "Job",
        "hangs",
        spec={"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "job", "image": "job"}]}}},
    ),
    {"helm.sh/hook": "pre-upgrade"},
)


def run(*command: str, stdin: str = "", check: bool = True) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=check)


def write_manifests(folder: Path, manifests: list[Json]) -> None:
    """As a chart holds them, and as `helm template --include-crds --output-dir` writes them."""
    for number, manifest in enumerate(manifests):
        part = folder / ("crds" if manifest["kind"] == "CustomResourceDefinition" else "templates")
        part.mkdir(parents=True, exist_ok=True)
        (part / f"{number}.yaml").write_text(json.dumps(manifest, indent=1))


@contextmanager
def command(helm: str, verb: str, told: Story, manifests: list[Json]) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as chart:
        Path(chart, "Chart.yaml").write_text("apiVersion: v2\nname: shop\nversion: 1.0.0\n")
        write_manifests(Path(chart), manifests)
        yield [helm, verb, "shop", chart, "-n", told.name]


def begin(helm: str, told: Story) -> None:
    kubectl = ["kubectl", "-n", told.name]
    fails = told.mishap == Mishap.FAILED_INSTALL
    with command(helm, "install", told, told.before + [FAILING_HOOK] * fails) as install:
        done = run(*install, "--create-namespace", check=False)
        assert bool(done.returncode) == fails, f"{told.name}: {done.stderr}"
    if told.mishap == Mishap.FAILED_UPGRADE:
        with command(helm, "upgrade", told, [*told.between, FAILING_HOOK]) as upgrade:
            assert run(*upgrade, check=False).returncode
    if told.mishap == Mishap.PENDING:
        with command(helm, "upgrade", told, [*told.between, HANGING_HOOK]) as upgrade, subprocess.Popen(upgrade) as it:
            while it.poll() is None and run(*kubectl, "get", "job/hangs", check=False).returncode:
                time.sleep(0.5)
            it.kill()
    for stranger in told.strangers:
        run(*kubectl, "create", "-f", "-", stdin=json.dumps(stranger))
    for edit in told.edits:
        # An edit of an object that this chart lacks just fails.
        run(*kubectl, *edit, check=False)


def end(helm: str, told: Story) -> str:
    """Helm's error, if the upgrade fails."""
    with command(helm, "upgrade", told, told.after) as upgrade:
        done = run(*upgrade, *told.flags, check=False)
    return done.stderr if done.returncode else ""


def dump() -> dict[str, list[Json]]:
    by_story = defaultdict(list)
    for item in json.loads(run("kubectl", "get", KINDS, "-A", "-o", "json", "--show-managed-fields").stdout)["items"]:
        by_story[item["metadata"].get("namespace") or item["spec"]["group"].split(".")[0]].append(item)
    return by_story


def record(programs: list[str], seed: int, count: int) -> list[Json]:
    """`programs` are oldest first. Each upgrades its own releases, and those of the older ones."""
    rng = random.Random(seed)
    stories = [story(rng, f"s{seed}-{number}") for number in range(count)]
    turns = cycle(combinations_with_replacement(programs, 2))
    installers, upgraders = zip(*islice(turns, count), strict=True)
    run("kubectl", "apply", "-f", "-", stdin=json.dumps(WIDGET_CRD))
    run("kubectl", "wait", "--for=condition=Established", "crd/widgets.example.com")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(begin, installers, stories))
        before = dump()
        errors = list(pool.map(end, upgraders, stories))
    after = dump()
    versions = {helm: run(helm, "version", "--template={{.Version}}").stdout.split("+")[0] for helm in programs}
    return [
        {
            "name": told.name,
            "helm": f"{versions[installer]}, then {versions[upgrader]}",
            "base": told.before,
            "git": told.after,
            "edits": told.edits,
            "flags": told.flags,
            "mishap": told.mishap,
            "live": before[told.name],
            "after": [item for item in after[told.name] if not is_record(item)],
            "error": error,
        }
        for installer, upgrader, told, error in zip(installers, upgraders, stories, errors, strict=True)
    ]


def is_record(item: Json) -> bool:
    return item.get("type") == "helm.sh/release.v1"
