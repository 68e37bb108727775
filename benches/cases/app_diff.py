"""50 Applications of plain manifests, beside `argocd app diff` on a real Argo CD."""

import argocd
from bench import Bench
from figures import Results, faster
from measure import median
from samples import namespaces, template, write

APPLICATIONS = 50
RUNS = 21


def measure(bench: Bench) -> Results:
    sample = bench.tracked_sample()
    sample.write_git(bench.folder / "repo", APPLICATIONS)
    bench.commit("repo")
    applications = [template("application.yaml", name=name, path=name) for name in namespaces(APPLICATIONS)]
    write(bench.folder / "applications.yaml", "---\n".join(applications))

    theirs = argocd.time_app_diff(bench.folder)

    arguments = ["diff", "--live", "live.yaml", "--app", "applications.yaml", "--repo", "repo"]
    ours = median(bench.driftcheck(sample.answer(APPLICATIONS), *arguments), RUNS)
    return Results([faster(f"{APPLICATIONS} Applications, against `argocd app diff`", ours, theirs, 50)])
