"""2,000 Kargo Stages with 5,000 Applications."""

import textwrap
from collections.abc import Iterator

from bench import Bench
from figures import Results, within
from measure import Answer, median
from samples import NAMESPACE, as_item, template, write_list

PROJECTS = 500
APPLICATIONS_OF_STAGE = {"dev": 2, "test": 2, "staging": 3, "production": 3}
RESOURCES_OF_APPLICATION = 20
REVISION = "c52e7f19a3d84b60b7f2e9c1d5a04836f7b1e2c4"
RUNS = 5


def measure(bench: Bench) -> Results:
    write_list(bench.folder / "live.yaml", "".join(map(as_item, project())), PROJECTS)
    stages, applications = PROJECTS * len(APPLICATIONS_OF_STAGE), PROJECTS * sum(APPLICATIONS_OF_STAGE.values())
    answer = Answer(0, f"{stages} Stages: {stages} Healthy")
    command = bench.driftcheck(answer, "stage", "--live", "live.yaml", "--now", "2026-03-01T12:00:00Z")
    return Results(
        [within(f"`stage` on {stages:,} Stages and {applications:,} Applications", median(command, RUNS), 1)]
    )


def project() -> Iterator[str]:
    """A line of Stages, each with its Freight and its Applications."""
    source = "direct: true"
    for stage, count in APPLICATIONS_OF_STAGE.items():
        names = [f"{NAMESPACE}-{stage}-{number}" for number in range(count)]
        checked = "\n".join(map(health_check_entry, names))
        yield template("stage.yaml", name=stage, project=NAMESPACE, source=source, applications=checked)
        yield template("freight.yaml", stage=stage, project=NAMESPACE)
        yield from (application(name, stage) for name in names)
        source = f"stages:\n      - {stage}"


def health_check_entry(application: str) -> str:
    entry = f"desiredRevisions:\n- {REVISION}\nname: {application}\nnamespace: argocd"
    return textwrap.indent(as_item(entry), " " * 10)


def application(name: str, stage: str) -> str:
    resources = "\n".join(
        f"  - kind: Service\n    name: service-{number}\n    namespace: {name}\n    status: Synced\n    version: v1"
        for number in range(RESOURCES_OF_APPLICATION)
    )
    return template(
        "promoted-application.yaml", name=name, project=NAMESPACE, stage=stage, revision=REVISION, resources=resources
    )
