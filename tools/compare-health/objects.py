"""Varied objects, drawn from `states.toml`.

A table there is named `GROUP/VERSION KIND...`, or several of those joined by `;`. Each key is a path, and its list
holds the values that the field takes, the usual one first. `"-"` removes the field, and `"+"` leaves it as earlier keys
made it. A field of the status that has several values may also be absent.

Under a key that ends in `conditions`, each entry is one condition: `TYPE: STATUS [REASON [SEVERITY]] | ...`. Conditions
may be absent, come in any order, and be about an earlier generation.
"""

import copy
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ABSENT, KEPT = "-", "+"
GENERATION = 3
OBSERVED = [GENERATION, GENERATION - 1, GENERATION - 1, GENERATION + 1, ABSENT, ABSENT]


@dataclass(frozen=True)
class Kind:
    api_version: str
    kind: str
    fields: dict[str, list[Any]]

    @property
    def name(self) -> str:
        return f"{self.api_version.split('/')[0]}/{self.kind}"


@dataclass
class Sample:
    kind: Kind
    object: dict[str, Any]
    unusual: list[str] = field(default_factory=list)
    """What sets it apart from the usual object of its kind."""


def kinds() -> Iterator[Kind]:
    for title, fields in tomllib.loads(Path(__file__).with_name("states.toml").read_text()).items():
        for api_version, *names in map(str.split, title.split(";")):
            yield from (Kind(api_version, name, fields) for name in names)


def samples(kind: Kind, count: int, seed: int) -> list[Sample]:
    """Up to `count` objects, no two alike."""
    chance = random.Random(f"{seed} {kind.name}")
    distinct: dict[str, Sample] = {}
    for _ in range(4 * count):
        sample = _Draw(kind, chance).sample()
        distinct.setdefault(repr(sample.object), sample)
        if len(distinct) == count:
            break
    return list(distinct.values())


class _Draw:
    def __init__(self, kind: Kind, chance: random.Random) -> None:
        self.kind, self.chance = kind, chance
        self.disorder = chance.choice([0.1, 0.2, 0.4, 0.7])
        self.unusual: list[str] = []

    def sample(self) -> Sample:
        metadata = {"name": "sample", "generation": GENERATION}
        made = {"apiVersion": self.kind.api_version, "kind": self.kind.kind, "metadata": metadata, "spec": {}}
        if self.chance.random() < 0.06:
            fields = {path: values for path, values in self.kind.fields.items() if not path.startswith("status")}
            fields["status"] = [self.chance.choice([ABSENT, {}])]
            self.unusual.append(f"status={fields['status'][0]}")
        else:
            fields = {"status.observedGeneration": OBSERVED, **self.kind.fields}
        for path, values in fields.items():
            if path.endswith("conditions"):
                value = self.conditions(path, values)
            else:
                may_be_absent = path.startswith("status") and len(values) > 1 and ABSENT not in values
                value = self.pick(path, [*values, ABSENT] if may_be_absent else values)
            _put(made, path, copy.deepcopy(value))
        return Sample(self.kind, made, self.unusual)

    def pick(self, label: str, values: list[Any]) -> Any:
        # A field with many values, such as a phase, has to leave the usual one more often to show them all.
        if len(values) == 1 or self.chance.random() > self.disorder + len(values) / 40:
            return values[0]
        value = self.chance.choice(values[1:])
        if value != values[0]:
            self.unusual.append(f"{label.removeprefix('status.')}={value}")
        return value

    def conditions(self, path: str, entries: list[str]) -> Any:
        holder = path.removesuffix("conditions")
        observed = self.pick(f"{holder}conditions.observedGeneration", OBSERVED)
        # Controllers leave out a message, and often a reason, that they have no use for.
        omitted = self.pick(f"{holder}conditions.omit", [ABSENT, ABSENT, "message", "message reason"]).split()
        conditions: list[Any] = []
        for entry in entries:
            name, listed = entry.split(": ")
            states = listed.split(" | ")
            state = self.pick(holder + name, states if ABSENT in states else [*states, ABSENT])
            if state != ABSENT:
                condition = {"type": name, "reason": name, "message": f"{name} is {state}"}
                condition = {key: value for key, value in condition.items() if key not in omitted}
                condition.update(zip(["status", "reason", "severity"], state.split(), strict=False))
                conditions.append(condition if observed == ABSENT else {**condition, "observedGeneration": observed})
        if len(conditions) > 1 and self.chance.random() < self.disorder:
            self.chance.shuffle(conditions)
            self.unusual.append(f"order={','.join(condition['type'] for condition in conditions)}")
        return conditions or (ABSENT if self.chance.choice([True, True, False]) else [])


def _put(root: Any, path: str, value: Any) -> None:
    """In a path, a number is a place in a list, and a key that holds dots stands in brackets."""
    keys = [int(key) if key.isdigit() else key.strip("[]") for key in re.findall(r"\[.*?]|[^.]+", path)]
    if value == KEPT:
        return
    for key, following in zip(keys, [*keys[1:], None], strict=True):
        is_present = key < len(root) if isinstance(key, int) else key in root
        if value == ABSENT and (following is None or not is_present):
            if is_present:
                del root[key]
            return
        if not is_present and isinstance(key, int):
            root.append(None)
            key = len(root) - 1
        if following is None:
            root[key] = value
        elif not is_present:
            root[key] = [] if isinstance(following, int) else {}
        root = root[key]
