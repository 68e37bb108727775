"""Where each struct occurs in an object, and sample values to put there."""

from collections.abc import Iterator
from dataclasses import dataclass

from model import LIST, MAP, Field, Json, Kind, Struct

KEY = "x"

# Fields that the server clears unless these stand beside them.
NEEDS_NEIGHBOURS: dict[str, dict[str, Json]] = {"sessionAffinityConfig": {"sessionAffinity": "ClientIP"}}

ZEROS: dict[str, Json] = {
    "string": "",
    "bytes": "",
    "boolean": False,
    "int32": 0,
    "int64": 0,
    "number": 0,
    "int-or-string": 0,
    "quantity": "0",
}
SAMPLES: dict[str, Json] = {
    "string": "x",
    "bytes": "eA==",
    "boolean": True,
    "int32": 7,
    "int64": 7,
    "number": 7,
    "int-or-string": 7,
    "quantity": "7",
    "time": "2020-01-02T03:04:05Z",
    "micro-time": "2020-01-02T03:04:05.000006Z",
}


@dataclass(frozen=True)
class Place:
    kind: Kind
    steps: tuple[str, ...]
    """Field names, with `[]` for a list's only item and `{}` for a map's only value."""

    def __str__(self) -> str:
        return ".".join([self.kind.kind, *self.steps])

    def holding(self, value: Json) -> Json:
        """The smallest object with `value` here."""
        return nest(self.steps, value)

    def find(self, value: Json) -> Json:
        try:
            for step in self.steps:
                value = value[{LIST: 0, MAP: KEY}.get(step, step)]
        except (LookupError, TypeError):
            return None
        return value


def nest(steps: tuple[str, ...], value: Json) -> Json:
    for step in reversed(steps):
        value = [value] if step == LIST else {KEY if step == MAP else step: value, **NEEDS_NEIGHBOURS.get(step, {})}
    return value


def containers(field: Field) -> tuple[str, ...]:
    """The lists and maps around a field's element."""
    prefix = field.type.removesuffix(field.element)
    return tuple(prefix[start : start + 2] for start in range(0, len(prefix), 2))


def samples(field: Field) -> list[Json]:
    """Values other than zero: each one of an enum, else one."""
    return [nest(containers(field), value) for value in field.enum or [SAMPLES.get(field.element, {})]]


def zero(field: Field) -> Json:
    """None for a time, whose zero is null."""
    if containers(field):
        return [] if field.type.startswith(LIST) else {}
    return None if field.type.endswith("time") else ZEROS.get(field.type, {})


def places_by_type(kinds: list[Kind], structs: dict[str, Struct]) -> dict[str, list[Place]]:
    """The shallowest place first."""

    def descend(name: str, place: Place, ancestors: frozenset[str]) -> Iterator[tuple[str, Place]]:
        # An object's own metadata says which probe it is, so only a template's can be varied.
        if name not in structs or name in ancestors or place.steps == ("metadata",):
            return
        yield name, place
        for field in structs[name].fields:
            steps = (*place.steps, field.name, *containers(field))
            yield from descend(field.element, Place(place.kind, steps), ancestors | {name})

    found = [pair for kind in kinds for pair in descend(kind.type, Place(kind, ()), frozenset())]
    places: dict[str, list[Place]] = {}
    for name, place in sorted(found, key=lambda pair: len(pair[1].steps)):
        places.setdefault(name, []).append(place)
    return places
