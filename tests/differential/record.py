"""Tells random stories to a real API server and writes down how each ends."""

import contextlib
import copy
import dataclasses
import random
import sys
import time
from pathlib import Path

from case import CUSTOM_GROUP, MANAGER, Case, Json, Mode, Recording
from cluster import Cluster, Refused, kubectl_apply, read_yaml
from edits import Editor
from openapi import Types

HERE = Path(__file__).parent
BATCH = 250

#: How live was made and how Git is then applied, with weights.
HISTORIES: dict[tuple[str, Mode], int] = {
    ("client", "client"): 32,
    ("server", "server"): 32,
    ("client", "server"): 5,
    ("server", "client"): 3,
    ("create", "client"): 2,
    ("create", "server"): 2,
    ("absent", "client"): 10,
    ("absent", "server"): 14,
}
#: Seeds of other kinds weigh 1.
KIND_WEIGHTS = {"Deployment": 6, "StatefulSet": 4, "Widget": 4, "CronJob": 3, "DaemonSet": 3, "Service": 1.5}


@dataclasses.dataclass
class Story:
    case: Case
    origin: str

    @property
    def name(self) -> str:
        return str(self.case.git["metadata"]["name"])


class Recorder:
    def __init__(self, seed: int, kinds: list[str]) -> None:
        self._seed = seed
        self._cluster = Cluster()
        self._types = Types(self._cluster)
        seeds = read_yaml(*sorted(HERE.glob("seeds/*.yaml")))
        self._seeds = [obj for obj in seeds if not kinds or obj["kind"] in kinds]
        if not self._seeds:
            sys.exit(f"no seed is of the kinds {', '.join(kinds)}")

    def record(self, accepted: int) -> Recording:
        """Goes on until the server has accepted that many edits."""
        recording = Recording(self._seed, self._set_up(), [])
        while (done := sum(not case.refusal for case in recording.cases)) < accepted:
            print(f"recorded {len(recording.cases)} edits, {done} of them accepted", file=sys.stderr)
            first = recording.cases[-1].number + 1 if recording.cases else 0
            recording.cases += self._batch(range(first, first + min(BATCH, 2 * (accepted - done))))
        return recording

    def _set_up(self) -> list[Json]:
        objects = read_yaml(HERE / "setup.yaml")
        for obj in objects:
            self._cluster.apply(obj, "setup")
        while f"apis/{CUSTOM_GROUP}/v1" not in self._cluster.request("GET", "/openapi/v3")["paths"]:
            time.sleep(0.2)
        return [obj for obj in objects if obj["kind"] == "CustomResourceDefinition"]

    def _batch(self, numbers: range) -> list[Case]:
        stories = self._make_live([self._begin(number) for number in numbers])
        for story in stories:
            self._edit(story)
        self._apply(stories)
        for case in (story.case for story in stories):
            # What is cluster-wide, such as a default PriorityClass, must not pile up and sway later cases.
            if "namespace" not in case.git["metadata"] or case.git["kind"] == "Service":
                with contextlib.suppress(Refused):
                    self._cluster.delete(case.git)
        return [story.case for story in stories]

    def _begin(self, number: int) -> Story:
        rng = random.Random(f"{self._seed}/{number}/begin")
        (seed,) = rng.choices(self._seeds, [KIND_WEIGHTS.get(obj["kind"], 1) for obj in self._seeds])
        # Admission plugins add to a new Pod what no file shows, such as a token volume with a random name.
        histories = [history for history in HISTORIES if seed["kind"] != "Pod" or history[0] != "absent"]
        ((origin, mode),) = rng.choices(histories, [HISTORIES[history] for history in histories])
        git = _numbered(seed, number)
        for _ in range(rng.choice([0, 1, 2, 4])):
            git = self._grown(git, rng)
        return Story(Case(number, mode, [f"from {origin}"], git), origin)

    def _grown(self, git: Json, rng: random.Random) -> Json:
        """With one more field if the server takes it, so that edits also start from fields that no seed has."""
        grown = copy.deepcopy(git)
        Editor(rng, grown, self._types.of(git)).add()
        try:
            self._cluster.create(grown, MANAGER, dry_run=True)
        except Refused:
            return git
        return grown

    def _make_live(self, stories: list[Story]) -> list[Story]:
        """Returns the stories whose first version the server took."""
        failed = set(kubectl_apply([story.case.git for story in stories if story.origin == "client"], "client"))
        make = {"server": self._cluster.apply, "create": self._cluster.create}
        for story in stories:
            try:
                if story.origin in make:
                    make[story.origin](story.case.git, MANAGER if story.origin == "server" else "kubectl-create")
            except Refused:
                failed.add(story.name)
        return [story for story in stories if story.name not in failed]

    def _edit(self, story: Story) -> None:
        case = story.case
        rng = random.Random(f"{self._seed}/{case.number}/edit")
        drifted = False
        if story.origin != "absent":
            self._act_as_controller(case, rng)
            drifted = rng.random() < 0.35 and self._drift(case, rng)
            case.live = self._cluster.get(case.git)
        elif rng.random() < 0.05:
            case.git["metadata"]["name"] += rng.choice(["X", "_x", ".x", ":x", "-", "x" * 45, "x" * 60])
            case.story.append("odd name")
        editor = Editor(rng, case.git, self._types.of(case.git), case.live)
        case.story += [editor.any_edit() for _ in range(rng.choice([0, 1] if drifted else [1, 1, 1, 1, 2]))]

    def _act_as_controller(self, case: Case, rng: random.Random) -> None:
        """No controller runs, but some rules depend on the status that one writes."""
        if case.git["kind"] == "PersistentVolumeClaim" and rng.random() < 0.7:
            self._cluster.set_status(case.git, {"phase": "Bound", "capacity": {"storage": "1Gi"}})
            case.story.append("bound")

    def _drift(self, case: Case, rng: random.Random) -> bool:
        """Another manager edits live: as `kubectl edit` does, or by applying its own copy of the manifest."""
        by_apply = rng.random() < 0.25
        edited = copy.deepcopy(case.git) if by_apply else self._cluster.get(case.git)
        edit = Editor(rng, edited, self._types.of(case.git)).hand_edit()
        manager, write = ("operator", self._cluster.apply) if by_apply else ("kubectl-edit", self._cluster.replace)
        try:
            write(edited, manager)
        except Refused:
            return False
        case.story.append(f"{manager}: {edit}")
        return True

    def _apply(self, stories: list[Story]) -> None:
        refusals = kubectl_apply([story.case.git for story in stories if story.case.mode == "client"], "client")
        # The move from client-side apply is kubectl's work, not the server's.
        moving = [story for story in stories if (story.origin, story.case.mode) == ("client", "server")]
        refusals |= kubectl_apply([story.case.git for story in moving], "server")
        for story in stories:
            case = story.case
            try:
                if story.name in refusals:
                    raise Refused(refusals[story.name])
                direct = case.mode == "server" and story.origin != "client"
                case.after = self._cluster.apply(case.git, MANAGER) if direct else self._cluster.get(case.git)
            except Refused as refusal:
                case.refusal = str(refusal)


def _numbered(seed: Json, number: int) -> Json:
    """A copy of the seed under a name that no other case has."""
    obj = copy.deepcopy(seed)
    tag = f"n{number:06}"
    if obj["kind"] in ("CustomResourceDefinition", "APIService"):
        obj["spec"]["group"] = f"{tag}.example.com"
        obj["metadata"]["name"] = f"{obj['metadata']['name'].split('.')[0]}.{obj['spec']['group']}"
    else:
        obj["metadata"]["name"] += f"-{tag}"
    return obj
