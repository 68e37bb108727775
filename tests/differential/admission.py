"""Admission: edits that a real server admits or refuses by its policies, quotas, Pod Security levels and CRD rules."""

import collections
import dataclasses
import gzip
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from case import MANAGER, Json

LEAST_FORESEEN = 0.99
#: What refused, by words that the server's message has.
REFUSERS = {
    "ValidatingAdmissionPolicy": "policy",
    "violates PodSecurity": "pod-security",
    " quota: ": "quota",
    " usage per ": "limit-range",
    "limit to request ratio": "limit-range",
    "not found": "missing-object",
    "no PriorityClass": "missing-object",
}


@dataclasses.dataclass
class Edit:
    git: Json
    live: Json
    #: The server's words about the object, and about a Pod of its template.
    refusal: str = ""
    pods_refusal: str = ""
    #: A CEL rule of the CRD is among the reasons.
    is_by_rule: bool = False

    @property
    def refuser(self) -> str:
        words = self.refusal or self.pods_refusal
        known = next((name for mark, name in REFUSERS.items() if mark in words), "server")
        return "crd-rule" if self.is_by_rule else known


@dataclasses.dataclass
class World:
    """The objects that decide, and edits that were each put to the server alone."""

    name: str
    objects: list[Json]
    edits: list[Edit]
    #: The edits have different names and no quota counts them, so one run can judge them all.
    is_batch: bool = False


def save(path: Path, worlds: list[World]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(json.dumps(worlds, default=vars).encode(), compresslevel=3))


def load(path: Path) -> list[World]:
    stored = json.loads(gzip.decompress(path.read_bytes()))
    return [World(**(world | {"edits": [Edit(**edit) for edit in world["edits"]]})) for world in stored]


def run(binary: Path, folder: Path, world: World, edits: list[Edit]) -> Json:
    folder.mkdir(parents=True, exist_ok=True)
    live = world.objects + [edit.live for edit in edits if edit.live]
    (folder / "live.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": live}))
    (folder / "git.json").write_text("".join(json.dumps(edit.git) + "\n" for edit in edits))
    flags = f"--git git.json --live live.json --apply server --field-manager {MANAGER} --tracking none -o json"
    done = subprocess.run([binary.resolve(), "diff", *flags.split()], cwd=folder, capture_output=True, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{world.name}: {done.stderr.decode()}")
    return json.loads(done.stdout)


def answers(binary: Path, world: World) -> Iterator[tuple[Edit, Json, bool]]:
    """Each edit with its resource in the report, and whether the report says that something was not checked."""
    with tempfile.TemporaryDirectory() as folder:
        for edits in [world.edits] if world.is_batch else [[edit] for edit in world.edits]:
            report = run(binary, Path(folder), world, edits)
            by_name = {resource["name"]: resource for resource in report["resources"]}
            is_doubtful = any(warning["code"] == "admission-not-checked" for warning in report["warnings"])
            yield from ((edit, by_name[edit.git["metadata"]["name"]], is_doubtful) for edit in edits)


def compare(binary: Path, worlds: list[World], shown: int, keep: Path | None) -> bool:
    """Prints disagreements and totals. True when the totals meet the project's bar."""
    refused, foreseen = collections.Counter[str](), collections.Counter[str]()
    wrong = collections.Counter[str]()
    for world in worlds:
        for number, (edit, resource, is_doubtful) in enumerate(answers(binary, world)):
            ours = resource.get("rejected"), resource.get("podsRejected")
            theirs = edit.refusal, edit.pods_refusal
            refused[edit.refuser] += any(theirs)
            if [bool(it) for it in ours] == [bool(it) for it in theirs]:
                foreseen[edit.refuser] += any(theirs)
                continue
            is_false = ours[0] or (ours[1] and not any(theirs))
            fault = "FALSE REFUSAL" if is_false else "MISSED, with a warning" if is_doubtful else "MISSED"
            wrong[fault] += 1
            if wrong[fault] <= shown:
                said = "; ".join(it["message"] for it in ours if it)
                print(f"{fault} {world.name} #{number}\n    server: {' '.join(theirs)[:500]}\n    ours: {said[:500]}")
                if keep:
                    run(binary, keep / f"{world.name}-{number}", world, [edit])
    for refuser, count in sorted((+refused).items()):
        print(f"{foreseen[refuser]:6} of {count:4}  {refuser}")
    edits, share = sum(len(world.edits) for world in worlds), foreseen.total() / max(refused.total(), 1)
    print(f"{edits} edits: {foreseen.total()} of {refused.total()} refusals foreseen ({share:.2%})")
    print(f"{wrong['FALSE REFUSAL']} false refusals")
    return share >= LEAST_FORESEEN and not wrong["FALSE REFUSAL"]
