"""500 Applications of 20 resources, with and without ignore rules."""

import textwrap

from bench import Bench
from figures import Results, at_most_times
from measure import Answer, side_by_side
from samples import namespaces, template, write

APPLICATIONS = 500
RUNS = 7


def measure(bench: Bench) -> Results:
    sample = bench.tracked_sample(edited=True)
    sample.write_git(bench.folder / "repo", APPLICATIONS)
    sample.write_yaml_dump(bench.folder / "live.yaml", APPLICATIONS)
    applications = [template("application.yaml", name=name, path=name) for name in namespaces(APPLICATIONS)]
    rules = textwrap.indent(template("ignore-rules.yaml"), "  ")
    write(bench.folder / "without-rules.yaml", "---\n".join(applications))
    write(bench.folder / "with-rules.yaml", "---\n".join(application + rules for application in applications))

    drifted = sample.answer(APPLICATIONS)
    ignored = Answer(0, f"Synced: {sample.manifests * APPLICATIONS} in sync, {APPLICATIONS} differences ignored")
    commands = [
        bench.driftcheck(ignored, "diff", "--live", "live.yaml", "--app", "with-rules.yaml", "--repo", "repo"),
        bench.driftcheck(drifted, "diff", "--live", "live.yaml", "--app", "without-rules.yaml", "--repo", "repo"),
        bench.driftcheck(drifted, "diff", "--live", "live.yaml", "--git", "repo"),
    ]
    with_rules, without_rules, bare = side_by_side(commands, RUNS)
    what = f"{APPLICATIONS} Applications with ignore rules, against"
    return Results(
        [
            at_most_times(f"{what} none", with_rules, without_rules, 1.3),
            at_most_times(f"{what} `--git` with no Applications", with_rules, bare, 1.3),
        ]
    )
