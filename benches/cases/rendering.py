"""200 Applications, half from a chart and half from overlays, against the bare Helm and Kustomize calls."""

import os
from pathlib import Path

from bench import Bench
from figures import Results, at_most_times, within
from measure import Answer, Command, median, side_by_side
from samples import Sample, namespaces, template, write

APPLICATIONS = 200
TAG, NEXT_TAG = "1.4.0", "1.5.0"
RUNS = 3


def measure(bench: Bench) -> Results:
    sample, repo = bench.tracked_sample(), bench.folder / "repo"
    sample.write_yaml_dump(bench.folder / "live.yaml", APPLICATIONS)
    write(bench.folder / "calls.txt", "\n".join(write_repository(repo, sample)))
    bench.commit("repo")
    diff = ["diff", "--app", "repo/apps", "--repo", "repo", "--live", "live.yaml"]
    manifests, deployments = sample.manifests * APPLICATIONS, sample.git_text().count(TAG)
    calls = ["xargs", "--arg-file=calls.txt", "--max-lines=1", f"--max-procs={os.cpu_count()}", "env"]
    bare_calls = Command(calls, Answer(0, "apiVersion: ", manifests), bench.folder)
    plain, bare = side_by_side([bench.driftcheck(sample.answer(APPLICATIONS), *diff), bare_calls], RUNS)

    write(repo / f"values/{namespaces(1)[0]}.yaml", f"tag: {NEXT_TAG}\n")
    summary = (
        f"{deployments} to update, {sample.manifests - deployments} in sync, {APPLICATIONS - 1} Applications skipped"
    )
    changed = median(bench.driftcheck(Answer(1, summary), *diff, "--changed-since", "HEAD"), RUNS)
    summary = f"{deployments} to update, {manifests - deployments} in sync"
    based = median(bench.driftcheck(Answer(0, summary), *diff, "--base", "HEAD"), RUNS)
    return Results(
        [
            at_most_times(f"`diff` of {APPLICATIONS} Applications, against the bare calls", plain, bare, 1.2),
            within("One Application changed, with `--changed-since`", changed, 1),
            at_most_times("One Application changed, with `--base`, against a plain `diff`", based, plain, 2),
        ]
    )


def write_repository(repo: Path, sample: Sample) -> list[str]:
    """Returns the command that renders each Application."""
    write(repo / "chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n")
    write(repo / "chart/templates/manifests.yaml", sample.git_text().replace(TAG, "{{ .Values.tag }}"))
    write(repo / "base/manifests.yaml", sample.git_text())
    write(repo / "base/kustomization.yaml", "resources:\n  - manifests.yaml\n")
    names = namespaces(APPLICATIONS)
    return [add_release(repo, name) for name in names[::2]] + [add_overlay(repo, name) for name in names[1::2]]


def add_release(repo: Path, name: str) -> str:
    write(repo / f"values/{name}.yaml", f"tag: {TAG}\n")
    values = f"    helm:\n      valueFiles:\n        - ../values/{name}.yaml\n"
    write(repo / f"apps/{name}.yaml", template("application.yaml", name=name, path="chart") + values)
    return f"helm template {name} repo/chart --namespace {name} --values repo/values/{name}.yaml"


def add_overlay(repo: Path, name: str) -> str:
    write(repo / f"overlays/{name}/kustomization.yaml", f"namespace: {name}\nresources:\n  - ../../base\n")
    write(repo / f"apps/{name}.yaml", template("application.yaml", name=name, path=f"overlays/{name}"))
    return f"kustomize build repo/overlays/{name}"
