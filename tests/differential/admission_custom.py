"""Random custom resources, made from the schema of their CRD alone. The server says which of them are valid."""

import copy
import re
from collections.abc import Iterator

from admission_rules import Dice
from case import Json

RULES = "x-kubernetes-validations"
TEXTS = ["a", "b", "web", "example.com", "example.com/name", "*.example.com", "/", "/a/../b", "1", "10%", "5m", "1h"]
TEXTS += ["https://example.com/a", "oci://example.com/a", "192.0.2.0/24", "192.0.2.1", "Web", "@daily", ""]
FORMATS = {"date-time": "2026-01-02T03:04:05Z", "byte": "YQ==", "duration": "5m"}


def rules_in(schema: Json) -> Iterator[Json]:
    yield from schema.get(RULES, [])
    for inner in [*schema.get("properties", {}).values(), schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(inner, dict):
            yield from rules_in(inner)


class Maker:
    """It prefers the fields and the words that the rules nearby mention."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def words(self, schema: Json, above: str) -> str:
        return " ".join([above, *(rule["rule"] for rule in schema.get(RULES, []))])

    def is_wanted(self, name: str, schema: Json, words: str) -> bool:
        return name in words or next(rules_in(schema), None) is not None

    def value(self, schema: Json, words: str, depth: int = 0) -> Json:
        dice, words = self.dice, self.words(schema, words)
        if "enum" in schema:
            return dice.choice(schema["enum"])
        match schema.get("type"):
            case "object" if "properties" in schema:
                chance = {True: 0.4 / (1 + depth / 2), False: 0.02}
                return {
                    name: self.value(field, words, depth + 1)
                    for name, field in schema["properties"].items()
                    if name in schema.get("required", []) or dice.chance(chance[self.is_wanted(name, field, words)])
                }
            case "object" if isinstance(values := schema.get("additionalProperties"), dict):
                return {self.text({}, words) or "a": self.value(values, "", depth + 1)}
            case "object":
                return {}
            case "array":
                count = min(max(dice.choice([1, 1, 2]), schema.get("minItems", 0)), schema.get("maxItems", 2))
                return [self.value(schema["items"], words, depth + 1) for _ in range(count)]
            case "boolean":
                return dice.chance(0.5)
            case "integer" | "number":
                return min(max(dice.choice([0, 1, 2, 80, 443]), schema.get("minimum", 0)), schema.get("maximum", 443))
        return self.text(schema, words)

    def text(self, schema: Json, words: str) -> str:
        if schema.get("format") in FORMATS:
            return FORMATS[schema["format"]]
        quoted = re.findall(r"""['"]([\w./*%-]+)['"]""", words)
        pattern = schema.get("pattern", "").replace("[[", r"[\[")
        fitting = [
            [text for text in texts if len(text) >= schema.get("minLength", 0) and re.search(pattern, text)]
            for texts in (quoted, TEXTS)
        ]
        return self.dice.choice((fitting[0] if self.dice.chance(0.4) else []) or fitting[1] or TEXTS)

    def edited(self, spec: Json, schema: Json) -> Json:
        spec = copy.deepcopy(spec)
        places = list(self.places(spec, schema, ""))
        parent, step, inner, words = self.dice.choice([it for it in places if it[3].strip()] or places)
        action = self.dice.choice(["set", "set", "set", "remove", "repeat"])
        if isinstance(parent, list) and action == "repeat":
            parent.append(copy.deepcopy(parent[step]))
        elif action == "remove" and (isinstance(parent, list) or step in parent):
            del parent[step]
        else:
            parent[step] = self.value(inner, words)
        return spec

    def places(self, value: Json, schema: Json, words: str) -> Iterator[tuple[Json, Json, Json, str]]:
        """Each field and item that there is or could be, with its schema and the rules that bear on it."""
        words = self.words(schema, words)
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield value, index, schema["items"], words
                yield from self.places(item, schema["items"], words)
        elif isinstance(value, dict):
            for name, field in schema.get("properties", {}).items():
                yield value, name, field, f"{words} {name}" if self.is_wanted(name, field, words) else ""
                yield from self.places(value.get(name), field, words)
