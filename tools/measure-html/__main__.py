"""Measures the HTML report of 5,000 changed Deployments in the `chromium` on PATH.

python3 tools/measure-html BINARY

Each time is the CPU time of the page's main thread up to the next frame, as the median of five runs.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import zlib
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from chromium import Chromium

APPLICATIONS = 100
DEPLOYMENTS_EACH = 50
TOTAL = APPLICATIONS * DEPLOYMENTS_EACH
RUNS = 5

# What a user does, and how many resources it must leave.
STEPS = {
    "Load": ("", TOTAL),
    "First search, which finds one resource": ("search('team-42/web-42')", 1),
    "Clear the search": ("search('')", TOTAL),
    "Filter by a finding, which leaves 500": ("document.querySelector('#codes [value=drift]').click()", TOTAL // 10),
    "Unfold those 500": ("document.querySelector('#expand').click()", TOTAL // 10),
}
STEP = """(async () => {
  const search = (value) => Object.assign(document.querySelector('#search'), {value}).dispatchEvent(new Event('input'));
  %s;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))));
  return document.querySelectorAll('.row:not([hidden])').length;
})()"""


def deployment(team: str, name: str, release: int, replicas: int = 2) -> dict[str, object]:
    container = {
        "name": "web",
        "image": f"registry.example.com/{name}:1.{release}",
        "env": [{"name": "RELEASE", "value": f"{team} {name} release {release}"}],
        "resources": {"limits": {"memory": f"{release * 128}Mi"}},
    }
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": team}, "spec": spec}


def live_deployment(team: str, name: str, replicas: int) -> dict[str, object]:
    annotations = {
        "argocd.argoproj.io/tracking-id": f"{team}:apps/Deployment:{team}/{name}",
        "kubectl.kubernetes.io/last-applied-configuration": json.dumps(deployment(team, name, 1)),
    }
    metadata = {"name": name, "namespace": team, "annotations": annotations}
    return deployment(team, name, 1, replicas) | {"metadata": metadata}


def application(team: str) -> dict[str, object]:
    spec = {
        "source": {"repoURL": "https://git.example.com/fleet.git", "path": team},
        "destination": {"name": "in-cluster", "namespace": team},
    }
    metadata = {"name": team, "namespace": "argocd"}
    return {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata, "spec": spec}


def write(file: Path, objects: list[dict[str, object]]) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(f"---\n{json.dumps(item)}\n" for item in objects))


def make_page(binary: Path, folder: Path) -> Path:
    """Git changes three fields of each Deployment, and one in ten was also scaled by hand."""
    teams = [f"team-{number}" for number in range(APPLICATIONS)]
    replicas = {f"web-{number}": 2 if number % 10 else 5 for number in range(DEPLOYMENTS_EACH)}
    for team in teams:
        write(folder / team / "all.yaml", [deployment(team, name, 2) for name in replicas])
    write(folder / "apps.yaml", [application(team) for team in teams])
    write(folder / "live.yaml", [live_deployment(team, *each) for team in teams for each in replicas.items()])
    arguments = ["diff", "--app", "apps.yaml", "--repo", ".", "--live", "live.yaml", "--report", "html=report.html"]
    done = subprocess.run([binary, *arguments], cwd=folder, capture_output=True, text=True)
    if f"{TOTAL} to update" not in done.stdout:
        raise RuntimeError(f"driftcheck did not find {TOTAL} updates: {done.stderr}")
    return folder / "report.html"


def milliseconds(page: Path) -> list[float]:
    """The CPU time of each step, in a new browser."""
    totals = [0.0]
    with tempfile.TemporaryDirectory() as profile, closing(Chromium(Path(profile))) as browser:
        browser.call("Performance.enable", timeDomain="threadTicks")
        browser.open(page)
        for name, (action, expected) in STEPS.items():
            if (shown := browser.evaluate(STEP % action)) != expected:
                raise RuntimeError(f"{name}: {shown} resources are shown, not {expected}")
            metrics = browser.call("Performance.getMetrics")["metrics"]
            totals += [metric["value"] * 1000 for metric in metrics if metric["name"] == "TaskDuration"]
    return [after - before for before, after in pairwise(totals)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, metavar="BINARY")
    with tempfile.TemporaryDirectory() as folder:
        page = make_page(parser.parse_args().binary.resolve(), Path(folder))
        content = page.read_bytes()
        print("| What | Measured |\n|---|---|")
        print(f"| File size | {len(content) / 1e6:.1f} MB, or {len(zlib.compress(content)) / 1e6:.2f} MB zipped |")
        runs = [milliseconds(page) for _ in range(RUNS)]
    for name, times in zip(STEPS, zip(*runs, strict=True), strict=True):
        print(f"| {name} | {statistics.median(times):.0f} ms |")


if __name__ == "__main__":
    main()
