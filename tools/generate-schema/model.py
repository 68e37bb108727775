"""The built-in kinds and types, and their text in the tables."""

import json
from dataclasses import dataclass, field
from typing import Any

Json = Any

LIST = "[]"
MAP = "{}"


@dataclass
class Field:
    name: str
    type: str
    """A scalar or a struct's name, after a `[]` for each list and a `{}` for each map around it."""
    attributes: list[str] = field(default_factory=list)
    enum: list[str] = field(default_factory=list)

    @property
    def element(self) -> str:
        """The type inside any lists and maps."""
        return self.type.lstrip(LIST + MAP)

    def row(self) -> str:
        enum = ["enum=" + "|".join(self.enum)] if self.enum else []
        return "  " + " ".join([self.name, self.type, *self.attributes, *enum])


@dataclass
class Struct:
    name: str
    atomic: bool
    fields: list[Field]

    def paragraph(self) -> str:
        heading = f"{self.name} atomic" if self.atomic else self.name
        return "\n".join([heading, *(member.row() for member in self.fields)])


@dataclass(frozen=True)
class Kind:
    kind: str
    group: str
    version: str
    plural: str
    type: str
    namespaced: bool
    has_status: bool

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    def row(self) -> str:
        flags = ["namespaced"] * self.namespaced + ["status"] * self.has_status
        return " ".join([self.kind, self.api_version, self.plural, self.type, *flags])


def api_path(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def attribute(name: str, value: Json) -> str:
    """`name=VALUE` as one word."""
    return name + "=" + json.dumps(value, separators=(",", ":"), sort_keys=True).replace(" ", "\\u0020")
