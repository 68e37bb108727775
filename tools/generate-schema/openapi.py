"""Reads the kinds and types from a server's discovery and OpenAPI documents."""

from collections.abc import Iterator

from model import LIST, MAP, Field, Json, Kind, Struct, api_path, attribute
from server import Server

# Types that Go reads and writes with code of their own.
OPAQUE = {
    "Quantity": "quantity",
    "IntOrString": "int-or-string",
    "Time": "time",
    "MicroTime": "micro-time",
    "RawExtension": "any",
    "FieldsV1": "any",
    "JSON": "any",
    "JSONSchemaPropsOrArray": "any",
    "JSONSchemaPropsOrBool": "any",
    "JSONSchemaPropsOrStringArray": "any",
}


def read(server: Server) -> tuple[list[Kind], dict[str, Struct]]:
    """Every served kind, sorted by kind and group with the preferred version first, and the structs they use."""
    kinds: list[Kind] = []
    schemas: dict[str, Json] = {}
    groups = server.get("/apis")["groups"]
    for api_version in ["v1", *(version["groupVersion"] for group in groups for version in group["versions"])]:
        document = server.get("/openapi/v3" + api_path(api_version))["components"]["schemas"]
        schemas.update({type_name(name): schema for name, schema in document.items()})
        kinds += read_kinds(api_version, server.get(api_path(api_version))["resources"], document)
    kinds.sort(key=lambda kind: (kind.kind, kind.group))
    return kinds, read_structs([kind.type for kind in kinds], schemas)


def read_kinds(api_version: str, resources: list[Json], schemas: dict[str, Json]) -> Iterator[Kind]:
    group, _, version = api_version.rpartition("/")
    names = {resource["name"] for resource in resources}
    for resource in resources:
        # Subresources are no kinds, and what cannot be watched is a request that is never stored.
        if "/" in resource["name"] or "watch" not in resource["verbs"]:
            continue
        identity = {"group": group, "version": version, "kind": resource["kind"]}
        root = next(name for name in schemas if identity in schemas[name].get("x-kubernetes-group-version-kind", []))
        yield Kind(
            **identity,
            plural=resource["name"],
            type=type_name(root),
            namespaced=resource["namespaced"],
            has_status=resource["name"] + "/status" in names,
        )


def read_structs(roots: list[str], schemas: dict[str, Json]) -> dict[str, Struct]:
    keys = set(list_keys(schemas))
    structs: dict[str, Struct] = {}
    pending = list(roots)
    while pending:
        name = pending.pop()
        if name in schemas and name not in structs:
            schema = schemas[name]
            members = sorted(schema.get("properties", {}))
            fields = [read_field(member, schema, is_key=(name, member) in keys) for member in members]
            structs[name] = Struct(name, schema.get("x-kubernetes-map-type") == "atomic", fields)
            pending += [field.element for field in fields]
    return dict(sorted(structs.items()))


def list_keys(schemas: dict[str, Json]) -> Iterator[tuple[str, str]]:
    """The types and names of the fields that tell list items apart."""
    for schema in schemas.values():
        for member in schema.get("properties", {}).values():
            for key in member.get("x-kubernetes-list-map-keys", []):
                yield type_of(member["items"]), key


def read_field(name: str, parent: Json, is_key: bool) -> Field:
    schema = parent["properties"][name]
    attributes = ["required"] if name in parent.get("required", []) else []
    for strategy in filter(None, schema.get("x-kubernetes-patch-strategy", "").split(",")):
        key = schema.get("x-kubernetes-patch-merge-key")
        attributes.append(f"merge={key}" if strategy == "merge" and key else strategy)
    if schema.get("x-kubernetes-list-type") == "set":
        attributes.append("set")
    if keys := schema.get("x-kubernetes-list-map-keys"):
        attributes.append("keys=" + ",".join(keys))
    if map_type := schema.get("x-kubernetes-map-type"):
        attributes.append(map_type)
    if "default" in schema and (schema["default"] or is_key):
        attributes.append(attribute("declared", schema["default"]))
    return Field(name, type_of(schema), attributes, schema.get("items", schema).get("enum", []))


def type_of(schema: Json) -> str:
    if reference := schema.get("allOf", [schema])[0].get("$ref"):
        return OPAQUE.get(reference.rpartition(".")[2], type_name(reference))
    match schema["type"], schema.get("format"):
        case "array", _:
            return LIST + type_of(schema["items"])
        case "object", _:
            return MAP + type_of(schema["additionalProperties"])
        case "string", "byte":
            return "bytes"
        case "integer", width:
            return str(width)
        case plain, _:
            return str(plain)


def type_name(reference: str) -> str:
    """`io.k8s.api.core.v1.PodSpec` as `core/v1/PodSpec`, which is how Argo CD's `knownTypeFields` names it."""
    return "/".join(reference.split(".")[-3:])
