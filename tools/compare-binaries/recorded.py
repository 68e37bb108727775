"""Cases from the inputs of recorded suites: gzipped JSON, a story a line. Their recorded answers are not used."""

import gzip
import json
import re
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from case import EVERY_FORMAT, NOW, PROJECT, Case, Files

Story = dict[str, Any]
Commands = tuple[Files, dict[str, str]]
"""A story's files, and its command lines by name."""

REPORT = f"{NOW} {EVERY_FORMAT}"
MANAGED_FIELDS = re.compile(r"^( +)managedFields:\n(?:\1[- ] .*\n)+", re.MULTILINE)


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def manifest_and_dump(story: Story, root: Path) -> tuple[dict[str, bytes], str]:
    crd = f"--crd {quoted(root / 'crds' / story['crd'])}" if story.get("crd") else ""
    how = f"--apply {story.get('apply', 'server')} --field-manager argocd-controller --tracking none"
    files = {"git.yaml": story["git"].encode(), "live.yaml": story["live"].encode()}
    return files, f"--git git.yaml --live live.yaml {crd} {how} {REPORT}"


def apply(story: Story, root: Path) -> Commands:
    files, inputs = manifest_and_dump(story, root)
    lines = {"diff": f"diff {inputs} --with-objects --show-secrets", "explain": f"explain {inputs} -v"}
    if story["apply"] == "client":
        # As plain `kubectl get` prints it, with the way of applying left to driftcheck.
        files["plain.yaml"] = MANAGED_FIELDS.sub("", story["live"]).encode()
        lines["diff-plain"] = f"diff --git git.yaml --live plain.yaml {REPORT} --with-objects"
    return files, lines


def admission(story: Story, root: Path) -> Commands:
    files, inputs = manifest_and_dump(story, root)
    return files, {"diff": f"diff {inputs} --with-objects"}


def health(story: Story, root: Path) -> Commands:
    return {"live.yaml": story["live"].encode()}, {"health": f"health live.yaml {REPORT}"}


def apps(story: Story, root: Path) -> Commands:
    app = root / "apps" / story["app"]
    inputs = f"--git {quoted(app / 'git')} --live {quoted(app / story['live'])} -n {story['namespace']} {REPORT}"
    return {}, {command: f"{command} {inputs}" for command in ("diff", "status", "explain", "plan")}


def argocd(story: Story, root: Path) -> Commands:
    texts = {"app.yaml": story["app"], "live.yaml": story["live"]}
    texts |= {f"repo/{path}": text for path, text in story["repo"].items()}
    # The URL is the one in the recorded Applications. It only names the checkout.
    inputs = f"--app app.yaml --repo git://127.0.0.1/{story['id']}=repo --live live.yaml"
    judged = f"{inputs} --argocd-version 3.4 {REPORT}"
    lines = {command: f"{command} {judged}" for command in ("status", "explain", "plan")}
    lines |= {"diff": f"diff {judged} --with-objects", "render": f"render {inputs} --show-secrets"}
    return {name: text.encode() for name, text in texts.items()}, lines


SUITES: dict[str, Callable[[Story, Path], Commands]] = {
    "apply/*.jsonl.gz": apply,
    "apps/*.jsonl.gz": apps,
    "health/*.jsonl.gz": health,
    "admission/*.jsonl.gz": admission,
    "argocd.jsonl.gz": argocd,
}


def in_project() -> list[Case]:
    return in_folder(PROJECT / "testdata", "testdata")


def in_folder(root: Path, label: str = "recorded") -> list[Case]:
    if cases := list(read_suites(root, label)):
        return cases
    raise FileNotFoundError(f"no recorded cases in {root}")


def read_suites(root: Path, label: str) -> Iterator[Case]:
    for pattern, commands in SUITES.items():
        for path in sorted(root.glob(pattern)):
            suite = path.relative_to(root).as_posix().removesuffix(".jsonl.gz")
            for story in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
                files, lines = commands(story, root)
                for name, line in lines.items():
                    yield Case(f"{label}/{suite}/{story['name']}/{name}", line, files)
