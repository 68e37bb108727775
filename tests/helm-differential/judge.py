"""Holds driftcheck against one recorded story."""

import enum
import json
import os
import subprocess
import tempfile
from pathlib import Path

from comparing import BOOKKEEPING, are_equal, differences, with_visible_nulls
from recording import is_record, write_manifests
from stories import WIDGET_CRD, Json

ALLOCATED = ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")
#: The warnings that say that the dump cannot tell what becomes of a resource.
DOUBTS = ("edit-may-stay", "no-release-record")

Objects = dict[str, Json]


class View(enum.Enum):
    """What driftcheck is shown of the cluster."""

    RECORD = "with the release Secret"
    SNAPSHOT = "a snapshot of that"
    BASE = "without it, with --base"
    BARE = "without it"


class Verdict(enum.Enum):
    AGREED = "agree exactly"
    CANNOT_TELL = "differ, and it said that it cannot tell"
    UNSEEN = "differ after a failed or pending revision, which only the Secret shows"
    WRONG = "differ otherwise"
    FALSE_SYNCED = "false Synced"


def title(item: Json) -> str:
    return f"{item['kind']}/{item.get('metadata', item)['name']}"


def essence(item: Json) -> Json:
    """Without what the server allocates or keeps for itself."""
    kept = {key: value for key, value in item.items() if key != "status"}
    for section, dropped in (("metadata", BOOKKEEPING), ("spec", ALLOCATED)):
        if section in kept:
            kept[section] = {key: value for key, value in kept[section].items() if key not in dropped}
    return kept


def by_title(items: list[Json]) -> Objects:
    return {title(item): essence(item) for item in items if not is_record(item)}


def as_list(items: list[Json]) -> str:
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items})


def driftcheck(binary: Path, folder: str, line: str, stdin: str = "") -> str:
    environment = os.environ | {"DRIFTCHECK_SNAPSHOT_KEY": "k" * 32}
    command = [str(binary), "--no-config", *line.split()]
    done = subprocess.run(command, cwd=folder, env=environment, input=stdin, capture_output=True, text=True)
    assert done.stdout, done.stderr
    return done.stdout


def ask(binary: Path, case: Json, view: View) -> tuple[Json, Objects, Objects]:
    """The report, and the objects before and after the upgrade, with Secrets as the report has them."""
    has_record = view in (View.RECORD, View.SNAPSHOT)
    live = [item for item in case["live"] if has_record or not is_record(item)]
    dumps = [as_list([WIDGET_CRD, *items]) for items in (live, case["after"])]
    with tempfile.TemporaryDirectory() as folder:
        if view == View.SNAPSHOT:
            dumps = [driftcheck(binary, folder, "snapshot - --secrets hmac -o json", dump) for dump in dumps]
        for side in ("git", "base"):
            write_manifests(Path(folder, side), case[side])
        flags = " ".join(case["flags"] + ["--base base"] * (view == View.BASE))
        line = f"plan --git git --live - --with-objects --show-secrets -o json {flags}"
        report = json.loads(driftcheck(binary, folder, line, dumps[0]))
    before, after = (by_title(json.loads(dump)["items"]) for dump in dumps)
    return report, before, after


def judge(binary: Path, case: Json, view: View) -> tuple[Verdict, str]:
    """The verdict, and what went wrong if anything did."""
    report, before, after = ask(binary, case, view)
    refusals = [it["rejected"]["message"] for it in report["resources"] if is_refused(it)]
    refusals += [it["message"] for it in report["applications"] if "message" in it]
    # A hook is made anew by every upgrade, and has no sync status.
    hooks = {title(it) for it in report["resources"] if "hook" in it}
    hooks -= {title(it) for it in report["resources"] if it["sync"] and it.get("prune", {}).get("policy") != "keep"}
    changed = sorted(
        name for name in before | after if name not in hooks and not are_equal(before.get(name), after.get(name))
    )
    if report["sync"] == "Synced" and (not refusals if case["error"] else changed):
        return Verdict.FALSE_SYNCED, case["error"] or f"the upgrade changed {changed}"
    is_unseen = case["mishap"] and view != View.RECORD
    wrong = Verdict.UNSEEN if is_unseen else Verdict.WRONG
    if case["error"] or refusals:
        is_foreseen = case["error"] and refusals and report["syncs"][0]["outcome"] == "fails"
        return (
            (Verdict.AGREED, "") if is_foreseen else (wrong, f"Helm said {case['error']!r}, and driftcheck {refusals}")
        )
    predicted = played(report, before, after if view == View.SNAPSHOT else {})
    faults = {
        name: f"{name} {path}: predicted {json.dumps(ours)}, stored {json.dumps(theirs)}"
        for name in predicted | after
        for path, ours, theirs in differences(*(with_visible_nulls(it.get(name)) for it in (predicted, after)))
    }
    if faults:
        doubts = " ".join(it["message"].split(": ")[0] for it in report["warnings"] if it["code"] in DOUBTS)
        is_told = all(name.replace("/", f" {case['name']}/") in doubts for name in faults)
        return Verdict.CANNOT_TELL if is_told else wrong, "; ".join(faults.values())
    is_held_back = any(it.get("rejected", {}).get("dropped") for it in report["resources"])
    if report["sync"] != "Synced" and not changed and not is_held_back:
        return wrong, "OutOfSync, and the upgrade changed nothing"
    return (wrong, fault) if (fault := wrong_order(report, case)) else (Verdict.AGREED, "")


def is_refused(resource: Json) -> bool:
    return "rejected" in resource and not resource["rejected"].get("dropped")


def played(report: Json, before: Objects, concealed: Objects) -> Objects:
    """The objects after the steps of the plan. A snapshot has digests in the Secrets of `concealed`."""
    objects = dict(before)
    written = {title(it): it for it in report["resources"] if it["action"] != "prune"}
    for step in report["plan"]:
        name = title(step)
        resource = written.get(name, {})
        if step["action"] == "prune" or (
            step["action"] == "hook" and "HookSucceeded" in resource["hook"]["deletePolicies"]
        ):
            objects.pop(name, None)
        elif step["action"] != "none":
            objects[name] = essence(resource["predicted"])
            # What is created is not concealed, since there is nothing to compare it with.
            if step["kind"] == "Secret" and name in concealed and not resource.get("live"):
                objects[name]["data"] = {key: concealed[name]["data"].get(key) for key in objects[name]["data"]}
    return objects


def wrong_order(report: Json, case: Json) -> str:
    """Resource versions show the order of the writes. The resources of the release itself count as one step."""
    steps = {title(it): title(it) if it["action"] == "hook" else "" for it in report["plan"] if it["action"] != "none"}
    places = {
        steps[title(it)]: place for place, it in enumerate(report["plan"]) if it["action"] not in ("none", "prune")
    }
    versions = {title(it): it["metadata"]["resourceVersion"] for it in case["live"]}
    written = [it for it in case["after"] if it["metadata"]["resourceVersion"] != versions.get(title(it))]
    written.sort(key=lambda it: int(it["metadata"]["resourceVersion"]))
    # A hook of both phases need not change at its second run.
    twice = {title(it) for it in report["resources"] if len(it.get("hook", {}).get("phases", [])) > 1}
    order = [title(it) for it in written if steps.get(title(it)) in places and title(it) not in twice]
    planned = [places[steps[name]] for name in order]
    return "" if planned == sorted(planned) else f"Helm wrote in another order: {order}"
