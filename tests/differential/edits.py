"""Random edits of a manifest, in place. Each returns a few words on what it did."""

import copy
import dataclasses
import json
import random
from collections.abc import Callable, Iterator

from case import Json
from openapi import Type
from values import ODD_TEXTS, Values

Steps = tuple[str | int, ...]


@dataclasses.dataclass
class Node:
    parent: Json
    steps: Steps
    value: Json
    type: Type
    #: `Type.field` of the nearest named field.
    place: str

    def set(self, value: Json) -> str:
        self.parent[self.steps[-1]] = value
        return f"{self} = {json.dumps(value)[:200]}"

    def __str__(self) -> str:
        return "/" + "/".join(map(str, self.steps))

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self.value, dict | list)

    @property
    def is_movable(self) -> bool:
        return self.steps not in ((), ("metadata",))

    def child(self, step: str | int) -> "Node":
        place = f"{self.type.name}.{step}" if self.type.kind == "object" else self.place
        value = self.value[step] if isinstance(step, int) else self.value.get(step)
        return Node(self.value, (*self.steps, step), value, self.type.child(step), place)

    def walk(self) -> Iterator["Node"]:
        yield self
        steps: list[str | int] = []
        if isinstance(self.value, list):
            steps = list(range(len(self.value)))
        elif isinstance(self.value, dict):
            steps = [key for key in self.value if self.type.kind != "object" or key in self.type.fields]
        for step in steps:
            if "last-applied" not in str(step):
                yield from self.child(step).walk()


class NothingToEdit(Exception):
    pass


class Editor:
    def __init__(self, rng: random.Random, obj: Json, of: Type, live: Json = None) -> None:
        self._rng = rng
        self._values = Values(rng)
        self._root = Node(None, (), obj, of, "")
        self._live = Node(None, (), live or {}, of, "")

    def any_edit(self) -> str:
        return self._one_of({
            self.add: 30, self.change: 16, self.drop: 14, self.empty: 5, self.null: 5, self.reorder: 4,
            self.spell_out: 8, self.repeat: 2, self.spoil: 12, self.spoil_key: 1, self.mistype: 1, self.misspell: 1,
        })  # fmt: skip

    def hand_edit(self) -> str:
        return self._one_of({self.add: 5, self.change: 4, self.drop: 2, self.reorder: 1})

    def _one_of(self, weights: dict[Callable[[], str], int]) -> str:
        while True:
            (edit,) = self._rng.choices(list(weights), list(weights.values()))
            try:
                return f"{edit.__name__} {edit()}"
            except NothingToEdit:
                continue

    def _pick(self, wanted: Callable[[Node], bool], root: Node | None = None) -> Node:
        nodes = [node for node in (root or self._root).walk() if wanted(node)]
        if not nodes:
            raise NothingToEdit
        return self._rng.choice(nodes)

    def add(self) -> str:
        """A field, a map entry or a list item. A type with many unused fields is picked more often."""
        holders = [node for node in self._root.walk() if not node.is_scalar]
        holders = [node for node in holders if node.type.kind != "object" or _absent_fields(node)]
        weights = [1 + len(_absent_fields(node)) ** 0.5 for node in holders]
        (node,) = self._rng.choices(holders, weights)
        step: str | int
        if isinstance(node.value, list):
            step = self._rng.randint(0, len(node.value))
            node.value.insert(step, None)
        elif node.type.kind == "object":
            step = self._rng.choice(_absent_fields(node))
        else:
            step = self._values.key(node.type, node.place)
        child = node.child(step)
        return child.set(self._values.likely(child.type, child.place))

    def change(self) -> str:
        node = self._pick(lambda node: node.is_scalar)
        return node.set(self._values.likely(node.type, node.place))

    def drop(self) -> str:
        node = self._pick(lambda node: node.is_movable)
        del node.parent[node.steps[-1]]
        return str(node)

    def empty(self) -> str:
        node = self._pick(lambda node: node.is_movable and node.value is not None)
        return node.set(type(node.value)())

    def null(self) -> str:
        return self._pick(lambda node: node.is_movable and isinstance(node.parent, dict)).set(None)

    def reorder(self) -> str:
        node = self._pick(lambda node: isinstance(node.value, list) and len(node.value) > 1)
        node.value.append(node.value.pop(self._rng.randrange(len(node.value) - 1)))
        return str(node)

    def repeat(self) -> str:
        node = self._pick(lambda node: isinstance(node.value, list) and len(node.value) > 0)
        node.value.append(copy.deepcopy(self._rng.choice(node.value)))
        return str(node)

    def spell_out(self) -> str:
        """Copies into Git a field that only live has: a default, an allocation or a hand edit."""
        maps = {node.steps: node for node in self._root.walk() if isinstance(node.value, dict)}

        def only_live(node: Node) -> bool:
            return node.is_movable and node.steps[:-1] in maps and node.steps[-1] not in maps[node.steps[:-1]].value

        node = self._pick(lambda node: only_live(node) and node.steps != ("metadata", "annotations"), self._live)
        return maps[node.steps[:-1]].child(node.steps[-1]).set(copy.deepcopy(node.value))

    def spoil(self) -> str:
        node = self._pick(lambda node: node.is_scalar)
        return node.set(self._values.odd(node.type))

    def spoil_key(self) -> str:
        node = self._pick(lambda node: node.type.kind == "map" and isinstance(node.value, dict))
        child = node.child(self._rng.choice(ODD_TEXTS))
        return child.set(self._values.likely(child.type, child.place))

    def mistype(self) -> str:
        node = self._pick(lambda node: node.is_movable)
        others: list[Json] = ["text", 7, 1.5, True, ["a"], {"a": "b"}]
        return node.set(self._rng.choice([other for other in others if type(other) is not type(node.value)]))

    def misspell(self) -> str:
        node = self._pick(lambda node: node.is_movable and isinstance(node.parent, dict))
        name = str(node.steps[-1])
        wrong = self._rng.choice([name + "s", name[:-1], name.capitalize()])
        node.parent[wrong] = node.parent.pop(name)
        return f"{node} as {wrong}"


def _absent_fields(node: Node) -> list[str]:
    return [name for name in node.type.fields if name not in node.value]
