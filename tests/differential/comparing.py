"""How every judge compares two objects. The other differential tests have a link to this file."""

from collections.abc import Iterator
from typing import Any

#: What the server keeps in `metadata` for itself.
BOOKKEEPING = ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields")


def differences(ours: Any, theirs: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """A null and an absent field are alike. Unlike in Python, true and 1 are not."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in sorted({*ours, *theirs}):
            yield from differences(ours.get(key), theirs.get(key), f"{path}/{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, (our_item, their_item) in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(our_item, their_item, f"{path}/{index}")
    elif ours != theirs or isinstance(ours, bool) != isinstance(theirs, bool):
        yield path, ours, theirs


def with_visible_nulls(value: Any) -> Any:
    """For where a null is not the same as no field, as in a custom resource."""
    if isinstance(value, dict):
        return {key: "<null>" if child is None else with_visible_nulls(child) for key, child in value.items()}
    return [with_visible_nulls(item) for item in value] if isinstance(value, list) else value


def are_equal(ours: Any, theirs: Any) -> bool:
    return not any(differences(with_visible_nulls(ours), with_visible_nulls(theirs)))
