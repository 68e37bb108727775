"""Field types, as the server publishes them."""

import dataclasses
import functools

from case import Json
from cluster import Cluster, api_path

#: Never edited: the server or a controller owns them, or they change which object this is.
OFF_LIMITS = {"apiVersion", "kind", "status", "aggregationRule"}
EDITABLE_METADATA = {"labels", "annotations", "finalizers"}


@dataclasses.dataclass(frozen=True)
class Type:
    #: The last part of a named type's name, such as `Container`.
    name: str
    schema: Json
    components: Json

    @classmethod
    def resolve(cls, schema: Json, components: Json) -> "Type":
        reference = schema.get("$ref") or schema.get("allOf", [{}])[0].get("$ref")
        if not reference:
            return cls("", schema, components)
        full_name = reference.rsplit("/", 1)[1]
        name = full_name.rsplit(".", 1)[1]
        if name.startswith("JSONSchemaPropsOr"):
            return cls.resolve({"$ref": reference[: reference.rindex("Or")]}, components)
        return cls(name, components[full_name], components)

    @property
    def kind(self) -> str:
        """`object`, `map`, `array`, a scalar's type, or `any`."""
        if self.name == "IntOrString" or self.schema.get("x-kubernetes-int-or-string"):
            return "int-or-string"
        if self.name == "Quantity":
            return "quantity"
        if "additionalProperties" in self.schema:
            return "map"
        kind: str = self.schema.get("type", "any")
        return "any" if kind == "object" and "properties" not in self.schema else kind

    @property
    def required(self) -> list[str]:
        return list(self.schema.get("required", []))

    @functools.cached_property
    def fields(self) -> list[str]:
        """Those that an edit may touch."""
        names = set(self.schema.get("properties", {}))
        if self.name == "ObjectMeta":
            names &= EDITABLE_METADATA
        elif "metadata" in names:
            names -= OFF_LIMITS
        return sorted(names)

    def child(self, step: str | int) -> "Type":
        if isinstance(step, int):
            schema = self.schema.get("items")
        else:
            schema = self.schema.get("properties", {}).get(step, self.schema.get("additionalProperties"))
        return Type.resolve(schema if isinstance(schema, dict) else {}, self.components)


class Types:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._components: dict[str, Json] = {}

    def of(self, obj: Json) -> Type:
        path = api_path(obj["apiVersion"])
        if path not in self._components:
            self._components[path] = self._cluster.request("GET", f"/openapi/v3/{path}")["components"]["schemas"]
        components = self._components[path]
        for schema in components.values():
            if any(each["kind"] == obj["kind"] for each in schema.get("x-kubernetes-group-version-kind", [])):
                return Type(obj["kind"], schema, components)
        raise LookupError(f"{path} has no kind {obj['kind']}")
