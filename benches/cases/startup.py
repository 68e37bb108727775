"""One object and one application, where the start of the process counts."""

from bench import Bench
from figures import Figure, Results, size, within
from measure import Answer, median
from samples import Sample, template, write

RUNS = 21


def measure(bench: Bench) -> Results:
    figures = [one_object(bench)]
    for edited in (False, True):
        name = "Argo CD" if bench.apps else "Our own application"
        figures.append(application(bench, name, bench.fleet_sample(edited), 0.050))
    for edited in (False, True):
        if sample := bench.kube_prometheus(edited):
            figures.append(application(bench, "kube-prometheus", sample, 0.150))
    return Results(figures)


def one_object(bench: Bench) -> Figure:
    sample = bench.tracked_sample(edited=True)
    write(
        bench.folder / "git.yaml", template("service.yaml", name="web", application=sample.namespace).split("---")[-1]
    )
    items = sample.live.read_text().split("\n- ")
    scaled = next(item for item in items if "\n  kind: Deployment\n" in item and "\n    name: web\n" in item)
    write(bench.folder / "live.yaml", f"  {scaled}\n")
    arguments = ["diff", "--git", "git.yaml", "--live", "live.yaml", "-n", sample.namespace]
    command = bench.driftcheck(Answer(1, "OutOfSync: 1 to update\n"), *arguments)
    return within("One Deployment that differs", median(command, RUNS), 0.010)


def application(bench: Bench, name: str, sample: Sample, seconds: float) -> Figure:
    command = bench.driftcheck(
        sample.answer(), "diff", "--git", sample.git, "--live", sample.live, "-n", sample.namespace
    )
    differing, dump = sample.updates + sample.creates, size(sample.live.stat().st_size)
    what = f"{name}: {sample.manifests} manifests, {differing} out of sync, {dump} dump"
    return within(what, median(command, RUNS), seconds)
