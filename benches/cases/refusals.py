"""Inputs past a limit. Each must be refused by name, under a cap on time and address space."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bench import Bench
from figures import Results, within
from measure import Answer, Command, Cost, once
from samples import write

SECONDS, GIBIBYTE, MEBIBYTE = 10, 1 << 30, 1 << 20
HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: odd\n"


def capped(command: Command) -> Cost:
    cap = ["timeout", str(SECONDS), "prlimit", f"--as={GIBIBYTE}"]
    return once(replace(command, words=[*cap, *command.words]))


def alias_bomb(path: Path) -> None:
    levels = [f"  k{level}: &k{level} [{', '.join([f'*k{level - 1}'] * 10)}]\n" for level in range(1, 13)]
    write(path, HEAD + "data:\n  k0: &k0 x\n" + "".join(levels))


def deep_yaml(path: Path) -> None:
    write(path, HEAD + "data:\n  " + "- " * 1_000_000 + "x\n")


def deep_json(path: Path) -> None:
    nest = "[" * 1_000_000 + "]" * 1_000_000
    write(path, f'{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {{"name": "odd"}}, "data": {nest}}}')


def gzip_of(text: str) -> Callable[[Path], object]:
    """8 GiB of `text`, over and over."""
    return lambda path: path.write_bytes(gzip.compress(text.encode() * (64 * MEBIBYTE // len(text))) * 128)


def huge_line(path: Path) -> None:
    with path.open("w") as file:
        file.write(HEAD + "data:\n  line: ")
        file.writelines(["x" * MEBIBYTE] * 1536)


def link_loop(path: Path) -> None:
    write(path / "inner/odd.yaml", HEAD)
    (path / "inner/back").symlink_to("..")


# What it is, its file name, what writes it, and what the refusal names.
INPUTS: list[tuple[str, str, Callable[[Path], object], str]] = [
    ("Aliases that expand to 10¹² nodes", "aliases.yaml", alias_bomb, "--max-alias-nodes"),
    ("A million levels of YAML", "deep.yaml", deep_yaml, "--max-depth"),
    ("A million levels of JSON", "deep.json", deep_json, "--max-depth"),
    ("A gzip file of 8 GiB of spaces", "spaces.yaml.gz", gzip_of(" "), "--max-object-bytes"),
    ("A gzip file of 8 GiB of objects", "objects.yaml.gz", gzip_of(f"---\n{HEAD}"), "--max-input-bytes"),
    ("One line of 1.5 GiB", "line.yaml", huge_line, "--max-object-bytes"),
    ("A symbolic link loop", "loop", link_loop, "link loop"),
]


def measure(bench: Bench) -> Results:
    write(bench.folder / "live.yaml", HEAD)
    figures = []
    for what, name, make, refusal in INPUTS:
        make(bench.folder / name)
        cost = capped(bench.driftcheck(Answer(2, refusal), "diff", "--git", name, "--live", "live.yaml"))
        figures.append(within(what, cost, SECONDS))
    return Results(figures)
