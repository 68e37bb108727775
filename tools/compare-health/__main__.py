"""Holds driftcheck's health checks and its Lua to the `argocd` on PATH, on varied phases, conditions and generations.

Exits with 1 unless 99% of the objects get the same status, none is Healthy that Argo CD calls Degraded, and all the Lua
gives the same results.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import dialect
import objects
from argocd import NO_HEALTH, ArgoCD, script_for
from objects import Sample

REQUIRED_AGREEMENT = 0.99


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="compare-health", description=__doc__)
    parser.add_argument("binary", help="the driftcheck to test")
    parser.add_argument("--only", choices=["checks", "lua"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=20, help="objects of each kind (default: 20)")
    parser.add_argument("--match", default="", metavar="REGEX", help="only these GROUP/KIND")
    parser.add_argument("--show", type=int, default=5, help="differences to print for each kind (default: 5)")
    parser.add_argument("--health-dir", metavar="DIR", help="try these scripts in place of the bundled ones")
    parser.add_argument(
        "--scripts",
        type=Path,
        metavar="DIR",
        help="have argocd run the scripts of this resource_customizations folder, hundreds of objects to a call",
    )
    parser.add_argument("--release", metavar="X.Y", help="the release that --scripts are from (default: argocd's)")
    return parser.parse_args()


def our_statuses(command: list[str], lives: list[dict[str, Any]]) -> list[str]:
    named = [{**live, "metadata": {**live["metadata"], "name": str(index)}} for index, live in enumerate(lives)]
    dump = "\n---\n".join(map(json.dumps, named))
    ran = subprocess.run(command, input=dump, capture_output=True, text=True, check=False)
    if ran.returncode > 1:
        raise SystemExit(ran.stderr)
    healths = {int(resource["name"]): resource["health"] for resource in json.loads(ran.stdout)["resources"]}
    return [(healths[index] or {"status": NO_HEALTH})["status"] for index in range(len(lives))]


def show(name: str, differences: list[tuple[Sample, str, str]], limit: int) -> None:
    """The simplest differences, less those that only add to one that is shown."""
    print(f"{name}: {len(differences)} differ")
    shown: list[tuple[set[str], str, str]] = []
    for sample, theirs, ours in sorted(differences, key=lambda difference: len(difference[0].unusual)):
        unusual = set(sample.unusual)
        if len(shown) < limit and not any(it[0] <= unusual and it[1:] == (theirs, ours) for it in shown):
            shown.append((unusual, theirs, ours))
            print(f"  {theirs}, not {ours}: {'; '.join(sample.unusual)}")


def compare_checks(options: argparse.Namespace, argocd: ArgoCD) -> bool:
    kinds = [kind for kind in objects.kinds() if re.search(options.match, kind.name)]
    samples = [sample for kind in kinds for sample in objects.samples(kind, options.count, options.seed)]
    if options.scripts:
        scripts = {kind.name: script for kind in kinds if (script := script_for(kind.name, options.scripts))}
        samples = [sample for sample in samples if sample.kind.name in scripts]
        answers = argocd.statuses([(scripts[sample.kind.name], sample.object) for sample in samples])
    else:
        answers = [argocd.status(sample.object) for sample in samples]

    # A bundled check for a kind that this release leaves alone has nothing to be held to.
    checked = {sample.kind.name for sample, answer in zip(samples, answers, strict=True) if answer != NO_HEALTH}
    asked = [(sample, answer) for sample, answer in zip(samples, answers, strict=True) if sample.kind.name in checked]
    if not asked:
        raise SystemExit("Argo CD checks none of these kinds")
    release = options.release or argocd.version.rsplit(".", 1)[0]
    command = [options.binary, "health", "-", "--no-config", "--output", "json", "--argocd-version", release]
    command += ["--health-dir", options.health_dir] if options.health_dir else []
    ours = our_statuses(command, [sample.object for sample, _ in asked])

    differences = [(sample, theirs, own) for (sample, theirs), own in zip(asked, ours, strict=True) if theirs != own]
    for name in dict.fromkeys(sample.kind.name for sample, _, _ in differences):
        show(name, [difference for difference in differences if difference[0].kind.name == name], options.show)
    agreement = 1 - len(differences) / len(asked)
    falsely_healthy = sum((theirs, own) == ("Degraded", "Healthy") for _, theirs, own in differences)
    spread = ", ".join(f"{count} {status}" for status, count in Counter(answer for _, answer in asked).most_common())
    print(f"Argo CD {release} on {len(asked)} objects of {len(checked)} kinds: {spread}")
    print(f"{len(differences)} differ, so {agreement:.2%} agree; {falsely_healthy} are Healthy in place of Degraded")
    return agreement >= REQUIRED_AGREEMENT and falsely_healthy == 0


def main() -> int:
    options, argocd = arguments(), ArgoCD()
    checks_agree = options.only == "lua" or compare_checks(options, argocd)
    lua_agrees = options.only == "checks" or dialect.compare(options.binary, argocd, options.seed)
    return 0 if checks_agree and lua_agrees else 1


sys.exit(main())
