"""One recorded edit, and the file that holds many."""

import dataclasses
import gzip
import json
from pathlib import Path
from typing import Any, Literal

Json = Any
Mode = Literal["client", "server"]

MANAGER = "argocd-controller"
#: Of the CRD in setup.yaml.
CUSTOM_GROUP = "example.com"


@dataclasses.dataclass
class Case:
    number: int
    mode: Mode
    #: How live came to be, and what was then done to Git.
    story: list[str]
    git: Json
    #: As `kubectl get` printed it just before the apply; None when the apply creates it.
    live: Json = None
    #: What the server stored; None when it refused.
    after: Json = None
    refusal: str = ""

    def __str__(self) -> str:
        return f"#{self.number} {self.git['kind']} {self.mode}: {'; '.join(self.story)}"


@dataclasses.dataclass
class Recording:
    seed: int
    crds: list[Json]
    cases: list[Case]

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(self, default=vars).encode(), compresslevel=3))

    @classmethod
    def load(cls, path: Path) -> "Recording":
        stored = json.loads(gzip.decompress(path.read_bytes()))
        return cls(stored["seed"], stored["crds"], [Case(**case) for case in stored["cases"]])
