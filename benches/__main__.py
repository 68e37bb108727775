"""Measures driftcheck against its targets and its peers. Exit 1 is a missed target, and 2 a wrong answer.

python3 benches                      every case
python3 benches startup health       some cases
python3 benches --write              and put the figures into docs/performance.md
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import page
from bench import Bench
from cases import (
    admission,
    app_diff,
    applications,
    base,
    fleet,
    health,
    large_objects,
    refusals,
    rendering,
    stages,
    startup,
)
from figures import Results
from measure import BenchmarkError
from server import WITH_APISERVER

PROJECT = Path(__file__).resolve().parents[1]
CASES: dict[str, Callable[[Bench], Results]] = {
    "startup": startup.measure,
    "applications": applications.measure,
    "app-diff": app_diff.measure,
    "health": health.measure,
    "admission": admission.measure,
    "stages": stages.measure,
    "rendering": rendering.measure,
    "base": base.measure,
    "large-objects": large_objects.measure,
    "refusals": refusals.measure,
    "fleet": fleet.measure,
}
MET, MISSED, WRONG = range(3)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--binary", type=absolute, help="default: make a release build with cargo")
    parser.add_argument("--apps", type=absolute, metavar="DIR", help="the folder of argo-cd and kube-prometheus")
    parser.add_argument("--largest", type=int, choices=fleet.SIZES, default=fleet.SIZES[-1], help="the largest fleet")
    parser.add_argument("--keep", type=absolute, metavar="DIR", help="leave the inputs here, for a profiler")
    parser.add_argument("--write", action="store_true", help="put the figures into docs/performance.md")
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"there is no case {unknown[0]}; choose among {', '.join(CASES)}")
    if missing := [program for program in ("git", "jq", "prlimit", "time") if not shutil.which(program)]:
        parser.error(f"not on PATH: {', '.join(missing)}")
    return options


def build() -> Path:
    cargo = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(cargo, cwd=PROJECT).splitlines())
    return Path(next(message["executable"] for message in messages if message.get("executable")))


def run_case(name: str, bench: Bench, write: bool) -> int:
    print(f"## {name}\n", flush=True)
    try:
        results = CASES[name](bench)
        print(page.tables(results, with_targets=True), end="\n\n", flush=True)
        if write:
            page.refresh(name, results, bench)
    except (BenchmarkError, subprocess.CalledProcessError) as error:
        print(f"{name}: {error}\n", file=sys.stderr)
        return WRONG
    return MISSED if any(figure.met is False for figure in results.figures) else MET


def main() -> int:
    options = parse_arguments()
    binary = options.binary or build()
    tools = subprocess.check_output([WITH_APISERVER, "--install"], text=True).strip()
    os.environ["PATH"] = tools + os.pathsep + os.environ["PATH"]
    outcome = MET
    with tempfile.TemporaryDirectory(prefix="driftcheck-bench-") as temporary:
        scratch: Path = options.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        for name in options.cases or CASES:
            folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=scratch))
            bench = Bench(binary, folder, scratch / "recordings", options.apps, options.largest)
            outcome = max(outcome, run_case(name, bench, options.write))
            if not options.keep:
                shutil.rmtree(folder)
    return outcome


if __name__ == "__main__":
    sys.exit(main())
