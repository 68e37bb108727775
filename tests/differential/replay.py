"""Asks driftcheck about recorded cases, many to a run."""

import copy
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from case import MANAGER, Case, Json

BATCH = 500


def answers(binary: Path, cases: list[Case], crds: list[Json]) -> Iterator[tuple[Case, Json]]:
    """Each case with its entry in the report, or with the text of the error that driftcheck gave instead."""
    for mode in ("client", "server"):
        of_mode = [case for case in cases if case.mode == mode]
        for start in range(0, len(of_mode), BATCH):
            yield from _ask(binary, of_mode[start : start + BATCH], crds)


def _ask(binary: Path, cases: list[Case], crds: list[Json]) -> Iterator[tuple[Case, Json]]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(binary), *write_inputs(Path(folder), cases, crds), "--output=json", "--with-objects"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode in (0, 1):
        by_name = {resource["name"]: resource for resource in json.loads(done.stdout)["resources"]}
        yield from ((case, by_name.get(case.git["metadata"]["name"], "not in the report")) for case in cases)
    elif len(cases) == 1:
        yield cases[0], f"exit {done.returncode}: {done.stderr.strip()}"
    else:
        yield from _ask(binary, cases[: len(cases) // 2], crds)
        yield from _ask(binary, cases[len(cases) // 2 :], crds)


def write_inputs(folder: Path, cases: list[Case], crds: list[Json]) -> list[str]:
    """Writes the files for cases of one mode, and returns driftcheck's arguments."""
    inputs = {"git": [case.git for case in cases], "live": [_dumped(case) for case in cases if case.live], "crd": crds}
    arguments = ["diff", f"--apply={cases[0].mode}", f"--field-manager={MANAGER}", "--tracking=none", "--show-secrets"]
    for flag, items in inputs.items():
        path = folder / f"{flag}.json"
        path.write_text(json.dumps({"apiVersion": "v1", "items": items, "kind": "List"}))
        arguments.append(f"--{flag}={path}")
    return arguments


def _dumped(case: Case) -> Json:
    """Client-side apply needs no managedFields, so half of its cases go without, as `kubectl get` prints them."""
    if case.mode == "server" or case.number % 2:
        return case.live
    live = copy.deepcopy(case.live)
    live["metadata"].pop("managedFields", None)
    return live
