"""Holds driftcheck against one recorded story."""

import copy
import json
import subprocess
import tempfile
from pathlib import Path

from stories import WIDGET_CRD, Json

BOOKKEEPING = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "uid")
FALSE_SYNCED = "false Synced"


def is_record(item: Json) -> bool:
    return item.get("type") == "helm.sh/release.v1"


def essence(item: Json | None) -> Json | None:
    """Without what the server allocates or keeps for itself."""
    if item is None:
        return None
    item = copy.deepcopy(item)
    item.pop("status", None)
    for field in BOOKKEEPING:
        item["metadata"].pop(field, None)
    for field in ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"):
        item.get("spec", {}).pop(field, None)
    return item


def by_name(items: list[Json]) -> dict[str, Json | None]:
    return {f"{item['kind']}/{item['metadata']['name']}": essence(item) for item in items if not is_record(item)}


def report(binary: Path, case: Json, with_record: bool) -> Json:
    live = [WIDGET_CRD, *(item for item in case["live"] if with_record or not is_record(item))]
    with tempfile.TemporaryDirectory() as folder:
        for name, items in (("git.json", case["git"]), ("live.json", live)):
            Path(folder, name).write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
        line = "diff --no-config --git git.json --live live.json --with-objects --show-secrets -o json"
        done = subprocess.run([binary, *line.split()], cwd=folder, capture_output=True, check=False)
    found: Json = json.loads(done.stdout)
    return found


def disagreement(binary: Path, case: Json, with_record: bool) -> str:
    """Empty where driftcheck foresaw the upgrade."""
    found = report(binary, case, with_record)
    before, after = by_name(case["live"]), by_name(case["after"])
    if found["sync"] == "Synced" and (case["error"] or before != after):
        return FALSE_SYNCED
    rejected = [resource["rejected"]["message"] for resource in found["resources"] if "rejected" in resource]
    if case["error"] or rejected:
        return "" if case["error"] and rejected else f"Helm said {case['error']!r}, and driftcheck {rejected}"
    predicted = dict(before)
    for resource in found["resources"]:
        name = f"{resource['kind']}/{resource['name']}"
        if resource["action"] != "prune":
            predicted[name] = essence(resource["predicted"])
        elif resource["prune"]["policy"] == "delete":
            del predicted[name]
    for name in sorted({*predicted, *after}):
        if predicted.get(name) != after.get(name):
            return (
                f"{name}\n    predicted {json.dumps(predicted.get(name))}\n    stored    {json.dumps(after.get(name))}"
            )
    return "OutOfSync, and the upgrade changed nothing" if found["sync"] != "Synced" and before == after else ""
