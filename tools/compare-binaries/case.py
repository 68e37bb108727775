"""One command line, with the files that it runs among."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
NOW = "--now 2026-03-01T12:00:00Z"
FORMATS = ("text", "json", "markdown", "github", "junit")
EVERY_FORMAT = " ".join(f"--report {name}=report.{name}" for name in FORMATS)

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Case:
    name: str
    line: str
    files: Files = field(default_factory=dict)
    committed: Files | None = None
    """Makes the folder a Git repository with these files at HEAD, and `files` as its work tree."""
    stdin: bytes = b""

    @property
    def arguments(self) -> list[str]:
        return shlex.split(self.line)


def read_files(folder: Path) -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.as_posix(): (folder / path).read_bytes() for path in paths if ".git" not in path.parts}
