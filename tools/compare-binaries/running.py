"""Runs a case, and says how two results differ."""

import difflib
import gzip
import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from case import Case, Files, read_files

TIMEOUT_SECONDS = 120
TIMED_OUT = "timeout"
LINE_WIDTH = 200
# Colour settings and the user's Git settings stay out, and commits get the same hash each time.
ENVIRONMENT = {
    **{name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR") if name in os.environ},
    # The key of the snapshot in testdata/released.
    "DRIFTCHECK_SNAPSHOT_KEY": "a-key-that-is-only-for-tests",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{
        f"GIT_{role}_{part}": value
        for role in ("AUTHOR", "COMMITTER")
        for part, value in (("NAME", "test"), ("EMAIL", "test@example.com"), ("DATE", "2026-01-01T00:00:00Z"))
    },
}


@dataclass(frozen=True)
class Result:
    exit: str
    outputs: Files
    """The two streams, and every file that the run wrote or deleted."""


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_inputs(case: Case, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    if case.committed is not None:
        write_files(case.committed, folder)
        for line in ("init --quiet --initial-branch main", "add --all", "commit --quiet --message base"):
            subprocess.run(["git", *line.split()], cwd=folder, env=ENVIRONMENT, check=True)
        for name in case.committed:
            (folder / name).unlink()
    write_files(case.files, folder)


def run(binary: Path, case: Case, folder: Path) -> Result:
    write_inputs(case, folder)
    try:
        # Usage lines show the program's name, so both binaries get the same one.
        done = subprocess.run(
            ["driftcheck", *case.arguments],
            executable=binary,
            cwd=folder,
            env=ENVIRONMENT,
            input=case.stdin,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
        after = read_files(folder)
    except subprocess.TimeoutExpired:
        return Result(TIMED_OUT, {})
    finally:
        shutil.rmtree(folder)
    written = {f"file {name}": content for name, content in after.items() if content != case.files.get(name)}
    deleted = {f"deletion of {name}": b"" for name in case.files if name not in after}
    return Result(str(done.returncode), {"stdout": done.stdout, "stderr": done.stderr, **written, **deleted})


def differences(old: Result, new: Result, most_lines: int) -> Iterator[str]:
    # Two timeouts compared nothing, so they must not pass.
    if old.exit != new.exit or old.exit == TIMED_OUT:
        yield f"exit: {old.exit} -> {new.exit}"
    for name in {**old.outputs, **new.outputs}:
        before, after = old.outputs.get(name), new.outputs.get(name)
        if before is None or after is None:
            yield f"{name}: only from {'NEW' if before is None else 'OLD'}"
        elif (before := canonical(before)) != (after := canonical(after)):
            diff = list(difflib.unified_diff(lines(before), lines(after), f"OLD {name}", f"NEW {name}", n=1))
            yield from (line.rstrip("\n")[:LINE_WIDTH] for line in diff[:most_lines])
            if len(diff) > most_lines:
                yield f"... and {len(diff) - most_lines} more lines"
            if not diff:
                yield f"{name}: the same text in other bytes"


def canonical(content: bytes) -> bytes:
    """JSON is compared as data: the order of its keys means nothing to a program that reads it."""
    try:
        return json.dumps(json.loads(content), indent=2, sort_keys=True).encode()
    except ValueError:
        return content


def lines(content: bytes) -> list[str]:
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    return content.decode(errors="backslashreplace").split("\n")
