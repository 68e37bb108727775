"""`--base` on plain manifests, where there is no rendering to hide its cost."""

import re
from pathlib import Path

from bench import Bench
from figures import Results, at_most_times
from measure import Answer, side_by_side
from samples import namespaces, write

COPIES = 200
RUNS = 5


def measure(bench: Bench) -> Results:
    sample = bench.fleet_sample()
    sample.write_git(bench.folder / "git", COPIES)
    bench.commit(".")
    sample.write_yaml_dump(bench.folder / "live.yaml", COPIES)
    figures = []
    files = [bench.folder / "git" / namespace / "manifests.yaml" for namespace in namespaces(COPIES, sample.namespace)]
    for changed in (files[:1], files):
        updates = sum(relabel(path) for path in changed)
        summary = f"OutOfSync: {updates} to update"
        diff = ["diff", "--git", "git", "--live", "live.yaml"]
        commands = [
            bench.driftcheck(Answer(0, summary), *diff, "--base", "HEAD:git"),
            bench.driftcheck(Answer(1, summary), *diff),
        ]
        based, plain = side_by_side(commands, RUNS)
        what = f"`--base` with {updates:,} of {sample.manifests * COPIES:,} manifests changed, against a plain `diff`"
        figures.append(at_most_times(what, based, plain, 2))
    return Results(figures)


def relabel(path: Path) -> int:
    """Gives each manifest with labels one more, and counts them."""
    text, count = re.subn(r"\n  labels:\n(    team: blue\n)?", "\n  labels:\n    team: blue\n", path.read_text())
    write(path, text)
    return count
