"""Learns what OpenAPI does not say: each field's default, and what becomes of its zero value."""

from collections.abc import Iterator

from model import MAP, Field, Json, Struct, attribute
from places import KEY, Place, containers, samples, zero
from server import Server

TYPE_META = ("apiVersion", "kind")


def learn(server: Server, struct: Struct, places: list[Place]) -> Iterator[str]:
    """Adds `zero=` and `default=` to the fields. Yields a line for each whose default depends on something else."""

    def decoded(place: Place, value: Json) -> Json:
        return place.find(server.decode(place.kind, place.holding(value))) or {}

    home = places[0]
    fields = [field for field in struct.fields if home.steps or field.name not in TYPE_META]
    # What the server makes of the struct when it is empty, at every place, and when one field is set.
    trials = [(str(place), "", decoded(place, {})) for place in places]
    for field in fields:
        trials += [(f"{field.name}={v}", field.name, decoded(home, {field.name: v})) for v in samples(field)]

    for field in fields:
        when_absent = {trial: filling(field, result) for trial, varied, result in trials if varied != field.name}
        default = when_absent[str(home)]
        if exceptions := {trial: value for trial, value in when_absent.items() if value != default}:
            yield f"{struct.name}.{field.name} is {default!r}, but {exceptions}"
            default = None
        keeps_zero = filling(field, decoded(home, {field.name: zero(field)})) == zero(field)
        field.attributes += attributes(field, default, keeps_zero)
        if field.type == MAP + "quantity":
            rounds = decoded(home, {field.name: {KEY: "1u"}}).get(field.name) == {KEY: "1m"}
            field.attributes += ["milli"] * rounds


def filling(field: Field, struct: Json) -> Json:
    """The field's value, less what a struct's own fields would give it anyway."""
    value = struct.get(field.name)
    return {} if isinstance(value, dict) and not containers(field) else value


def attributes(field: Field, default: Json, keeps_zero: bool) -> Iterator[str]:
    # Storage is protobuf, which cannot tell an empty list, map or byte string from none. A time defaults to now.
    if field.type == "bytes" or zero(field) is None:
        return
    # No struct is omitted for being empty, so where one went missing a rule cleared it.
    if not containers(field) and (keeps_zero or zero(field) == {}):
        yield "zero=written" if default == zero(field) else "zero=kept"
    if default not in (None, zero(field)):
        yield attribute("default", default)
