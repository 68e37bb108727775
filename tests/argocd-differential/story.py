"""A story, and what a real Argo CD made of it."""

import dataclasses
import gzip
import json
from pathlib import Path
from typing import Any

Json = Any

OWN_SERVER = "https://kubernetes.default.svc"


@dataclasses.dataclass
class HandEdit:
    kind: str
    name: str
    manager: str
    #: A merge patch, strategic for a built-in kind. None deletes the object.
    patch: Json


@dataclasses.dataclass
class Revision:
    manifests: list[Json]
    #: The Application's spec, without its source.
    spec: Json
    project: Json


@dataclasses.dataclass
class Story:
    """`before` is synced, the hand edits are made, and then Git and the Application become `after`."""

    name: str
    before: Revision | None
    after: Revision
    hand_edits: list[HandEdit]
    has_namespace: bool
    #: The names of the steps that made it.
    steps: list[str]


@dataclasses.dataclass
class Case:
    name: str
    steps: list[str]
    manifests: list[Json]
    application: Json
    #: The dump just before the sync, and Argo CD's status of the Application at that moment.
    live: list[Json]
    status: Json
    #: Succeeded, Failed or stuck.
    phase: str
    message: str
    live_after: list[Json]
    status_after: Json


def append(path: Path, case: Case) -> None:
    with gzip.open(path, "at") as file:
        print(json.dumps(dataclasses.asdict(case)), file=file)


def load(path: Path) -> list[Case]:
    with gzip.open(path, "rt") as file:
        return sorted((Case(**json.loads(line)) for line in file), key=lambda case: case.name)
