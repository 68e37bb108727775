"""An application with its dump, and copies of both in many namespaces."""

import re
import string
import subprocess
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Answer

TEMPLATES = Path(__file__).parent / "templates"

# The namespace of our own samples, which their tracking ids and Application names repeat.
NAMESPACE = "bench-shop"

# The name of a namespace in YAML, in JSON, or in the JSON inside a JSON string.
NAMESPACE_NAME = re.compile(rf'namespace\\?"?: ?\\?"?[a-z][a-z-]*|{NAMESPACE}')


@dataclass(frozen=True)
class Sample:
    git: Path
    live: Path
    namespace: str
    manifests: int
    updates: int = 0
    creates: int = 0

    def answer(self, copies: int = 1) -> Answer:
        """The last line of `diff`."""
        in_sync = self.manifests - self.updates - self.creates
        counts = {"to update": self.updates, "to create": self.creates, "in sync": in_sync}
        summary = ", ".join(f"{count * copies} {label}" for label, count in counts.items() if count)
        return Answer(0, f"Synced: {summary}") if in_sync == self.manifests else Answer(1, f"OutOfSync: {summary}")

    def git_text(self) -> str:
        return "---\n".join(path.read_text() for path in sorted(self.git.glob("*.yaml")))

    def write_git(self, folder: Path, copies: int) -> None:
        """One file for each copy, in a folder named after its namespace."""
        text = self.git_text().replace("\nmetadata:\n", f"\nmetadata:\n  namespace: {self.namespace}\n")
        for namespace, copy in zip(namespaces(copies, self.namespace), multiply(text, copies), strict=True):
            write(folder / namespace / "manifests.yaml", copy)

    def write_yaml_dump(self, path: Path, copies: int) -> None:
        write_list(path, self.live.read_text().partition("\nitems:\n")[2].rpartition("kind: List\n")[0], copies)

    def write_json_dump(self, path: Path, copies: int) -> None:
        """Laid out as `kubectl get -o json` does."""
        whole = subprocess.check_output(["yq", "--output-format=json", "--indent=4", ".", self.live], text=True)
        head, opening, rest = whole.partition('\n    "items": [\n')
        items, closing, tail = rest.rpartition("\n    ],\n")
        with path.open("w") as file:
            for number, copy in enumerate(multiply(items, copies)):
                file.write((",\n" if number else head + opening) + copy)
            file.write(closing + tail)


def template(name: str, /, **values: object) -> str:
    return string.Template((TEMPLATES / name).read_text()).substitute(values)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def namespaces(copies: int, original: str = NAMESPACE) -> list[str]:
    return [f"{original}-{number}" for number in range(copies)]


def multiply(text: str, copies: int) -> Iterator[str]:
    """Copies of `text`, each with its number after every namespace."""
    pieces = NAMESPACE_NAME.sub("\\g<0>\0", text).split("\0")
    return (f"-{number}".join(pieces) for number in range(copies))


def as_item(document: str) -> str:
    return "- " + textwrap.indent(document, "  ")[2:]


def write_list(path: Path, items: str, copies: int) -> None:
    """Writes copies of `items` as the one `List` that `kubectl get -o yaml` prints."""
    with path.open("w") as file:
        file.write("apiVersion: v1\nitems:\n")
        file.writelines(multiply(items, copies))
        file.write('kind: List\nmetadata:\n  resourceVersion: ""\n')
