"""Holds driftcheck's report on a story against what Argo CD showed and did."""

import enum
import json
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

from comparing import BOOKKEEPING, differences
from record import write_manifests
from story import Case, Json

BOOKKEEPING_ANNOTATIONS = ("kubectl.kubernetes.io/last-applied-configuration", "deployment.kubernetes.io/revision")
#: The server picks these, so a prediction may lack them.
ALLOCATED = re.compile(r"/(clusterIPs?|nodePort|(batch.kubernetes.io/)?controller-uid)$")
PHASES = {"passes": "Succeeded", "rolls-out": "Succeeded", "waits": "stuck", "fails": "Failed", "unknown": "Failed"}

Key = tuple[str, str, str]


class Fault(enum.Enum):
    FALSE_SYNCED = 'false "Synced"'
    FALSE_HEALTHY = 'false "Healthy"'
    FALSE_COMPLETION = 'false "would complete"'
    STATUS = "another sync status"
    HEALTH = "another health"
    PRUNE = "other prunes"
    OUTCOME = "another outcome"
    OBJECT = "another object after the sync"
    FOR_GOOD = "wrong about staying OutOfSync"


Faults = Iterator[tuple[Fault, str]]


def run(binary: Path, case: Case, folder: Path) -> Json:
    """Leaves the files, the command and the report in `folder`."""
    source = case.application["spec"]["source"]
    write_manifests(folder / "repo" / source["path"], case.manifests)
    spec = {**case.application["spec"], "source": {**source, "targetRevision": "HEAD"}}
    (folder / "app.json").write_text(json.dumps({**case.application, "spec": spec}, indent=1))
    (folder / "live.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": case.live}, indent=1))
    command = [str(binary), "plan", "--no-config", "--app=app.json", f"--repo={source['repoURL']}=repo"]
    command += ["--live=live.json", "--argocd-version=3.4", "--with-objects", "--show-secrets", "--output=json"]
    (folder / "command").write_text(shlex.join(command) + "\n")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    (folder / "report.json").write_text(done.stdout)
    return json.loads(done.stdout) if done.stdout else done.stderr


def judge(case: Case, report: Json) -> Faults:
    if isinstance(report, str):
        yield Fault.STATUS, f"no report: {report}"
        return
    # A resource that becomes a hook is listed twice: as the hook, and as the object that Git no longer has.
    resources = {_key(it): it for it in sorted(report["resources"], key=lambda it: bool(it["sync"]))}
    hooks = {_key(it) for it in report["resources"] if "hook" in it}
    yield from _application(case, report["applications"][0])
    # What Argo CD lists for an Application that it cannot compare is left over from before.
    if case.status["sync"]["status"] != "Unknown":
        yield from _resources(case, resources)
    yield from _outcome(case, report["syncs"][0])
    if case.phase == "Succeeded":
        yield from _objects(case, resources, hooks)
        yield from _for_good(case, report)


def _status(what: object, ours: Json, theirs: str | None) -> Faults:
    shown = ours.get("deployerSync", ours.get("sync"))
    if shown != theirs:
        is_false = shown == "Synced" and ours["sync"] == "Synced" and theirs is not None
        yield Fault.FALSE_SYNCED if is_false else Fault.STATUS, f"{what}: {shown}, Argo CD {theirs}"


def _health(what: object, ours: str | None, theirs: str | None) -> Faults:
    if ours != theirs:
        is_false = ours == "Healthy" and theirs is not None
        yield Fault.FALSE_HEALTHY if is_false else Fault.HEALTH, f"{what}: {ours}, Argo CD {theirs}"


def _application(case: Case, ours: Json) -> Faults:
    yield from _status("the Application", ours, case.status["sync"]["status"])
    # Where it has no manifests, Argo CD judges what is live, and driftcheck says that it cannot tell.
    if not (ours["sync"] == ours["health"] == case.status["sync"]["status"] == "Unknown"):
        yield from _health("the Application", ours["health"], case.status["health"]["status"])


def _resources(case: Case, ours: dict[Key, Json]) -> Faults:
    theirs = {_key(it): it for it in case.status.get("resources", []) if it.get("status") and not it.get("hook")}
    # While the live object is a hook, Argo CD gives it no status, and only the Application's can be compared.
    unlisted = {_key(it) for it in case.status.get("resources", []) if it.get("hook")}
    for key in sorted({*theirs, *(key for key, it in ours.items() if it["sync"] and key not in unlisted)}):
        our, their = ours.get(key, {}), theirs.get(key, {})
        yield from _status(key, our, their.get("status"))
        yield from _health(key, (our.get("health") or {}).get("status"), their.get("health", {}).get("status"))
        if (our.get("action") == "prune") != their.get("requiresPruning", False):
            yield Fault.PRUNE, f"{key}: {our.get('action')}"


def _outcome(case: Case, sync: Json) -> Faults:
    # No file shows that a new image is broken, or that nothing will ever remove a finalizer or bind a claim.
    waits_for_others = case.phase == "stuck" and re.search("finalizers|PersistentVolumeClaim", str(sync["reasons"]))
    is_open = "broken" in json.dumps(case.manifests) or waits_for_others
    if PHASES[sync["outcome"]] != case.phase and not (sync["outcome"] == "rolls-out" and is_open):
        fault = Fault.FALSE_COMPLETION if PHASES[sync["outcome"]] == "Succeeded" else Fault.OUTCOME
        yield fault, f"{sync['outcome']} {sync['reasons']}, Argo CD {case.phase}: {case.message}"


def _objects(case: Case, ours: dict[Key, Json], hooks: set[Key]) -> Faults:
    before, after = ({_key(it["metadata"] | it): it for it in dump} for dump in (case.live, case.live_after))
    for key, our in ours.items():
        old, new = before.get(key), after.get(key)
        is_gone = new is None or "deletionTimestamp" in new["metadata"]
        if our["action"] == "prune":
            if is_gone != (our["prune"]["policy"] == "delete") and key not in hooks:
                yield Fault.PRUNE, f"{key} is {'gone' if is_gone else 'still there'}"
        elif "hook" in our and (is_gone or "SyncFail" in our["hook"]["phases"]) or "predicted" not in our:
            continue
        elif new is None:
            yield Fault.OBJECT, f"{key} is not there"
        else:
            yield from _object(key, our, old, new)
    for key, old in before.items():
        is_story_s = case.name in (key[1], key[2]) and key[0] not in ("Application", "AppProject")
        if is_story_s and key not in ours and (key not in after or _essence(after[key]) != _essence(old)):
            yield Fault.PRUNE, f"{key} is not in the report, and the sync changed or deleted it"


def _object(key: Key, our: Json, old: Json, new: Json) -> Faults:
    for path, predicted, real in differences(_essence(our["predicted"]), _essence(new)):
        if not (predicted is None and _is_allocated(path, real)):
            yield Fault.OBJECT, f"{key} {path}: predicted {json.dumps(predicted)}, stored {json.dumps(real)}"
    if old is None or not our["sync"]:
        return
    is_new = old["metadata"]["uid"] != new["metadata"]["uid"]
    if is_new != our.get("recreate", False) and key[0] != "RoleBinding":
        yield Fault.OBJECT, f"{key} was {'' if is_new else 'not '}deleted and created again"
    changed = [path for path, *_ in differences(_essence(old), _essence(new)) if not ALLOCATED.search(path)]
    if our["sync"] == "Synced" and changed and not our["ignored"]:
        yield Fault.FALSE_SYNCED, f"{key}: the sync changed {changed}"
    # A field that Git sets and that never arrives keeps a resource OutOfSync, provided that the report says so.
    is_held_back = not our["changes"] and (our["ineffective"] or our.get("rejected", {}).get("dropped"))
    if our["sync"] == "OutOfSync" and not changed and not is_new and not is_held_back:
        yield Fault.STATUS, f"{key}: OutOfSync, but the sync changed nothing"


def _for_good(case: Case, report: Json) -> Faults:
    left = [it for it in case.status_after.get("resources", []) if it.get("status") == "OutOfSync"]
    stays = [it["kind"] for it in left if not it.get("requiresPruning")]
    warned = [it["message"] for it in report["warnings"] if it["code"] == "out-of-sync-for-good"]
    if bool(stays) != bool(warned):
        yield Fault.FOR_GOOD, f"warned of {warned}, and Argo CD still shows {stays}"


def _key(resource: Json) -> Key:
    return resource["kind"], resource.get("namespace", ""), resource.get("name", "")


def _essence(obj: Json) -> Json:
    metadata = {key: value for key, value in obj["metadata"].items() if key not in BOOKKEEPING}
    annotations = metadata.get("annotations") or {}
    metadata["annotations"] = {k: v for k, v in annotations.items() if k not in BOOKKEEPING_ANNOTATIONS} or None
    # A controller that does not run here puts this one back.
    metadata["finalizers"] = [it for it in metadata.get("finalizers", []) if it != "kubernetes.io/pvc-protection"]
    return {**obj, "metadata": metadata, "status": None}


def _is_allocated(path: str, value: Json) -> bool:
    if isinstance(value, dict):
        return all(_is_allocated(f"{path}/{key}", child) for key, child in value.items())
    return bool(ALLOCATED.search(path))
