"""Plays seeded random stories on a real Argo CD, and holds driftcheck's reports against what it showed and did.

python3 tests/argocd-differential --seed 7                  record, then compare
python3 tests/argocd-differential --replay RECORDING        compare again, with no server
python3 tests/argocd-differential --replay RECORDING --match s7-0012 --keep DIR
"""

import argparse
import collections
import concurrent.futures
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import stories
from judge import Fault, judge, run
from record import ENVIRONMENT, record
from story import Case, load

PROJECT = Path(__file__).resolve().parents[2]
LEAST_AGREED = 0.99
MISLEADING = (Fault.FALSE_SYNCED, Fault.FALSE_HEALTHY, Fault.FALSE_COMPLETION)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stories", type=int, default=500, help="how many to record (default 500)")
    parser.add_argument("--record", type=Path, metavar="FILE", help="only record, into this file")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="only compare, with this recording")
    parser.add_argument("--binary", type=Path, help="default: build one with cargo")
    parser.add_argument("--match", default="", help="only the stories whose name contains this")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave each story's files and command here")
    return parser.parse_args()


def build() -> Path:
    messages = subprocess.check_output(["cargo", "build", "--message-format=json-render-diagnostics"], cwd=PROJECT)
    return next(Path(path) for line in messages.splitlines() if (path := json.loads(line).get("executable")))


def compare(binary: Path, cases: list[Case], root: Path) -> bool:
    """Prints disagreements and totals. True when the totals meet the project's bar."""
    totals, agreed = collections.Counter[Fault](), 0
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, report in zip(cases, pool.map(lambda case: run(binary, case, root / case.name), cases), strict=True):
            faults = list(judge(case, report))
            totals.update({fault for fault, _ in faults})
            agreed += not faults
            if faults:
                print(case.name, "; ".join(case.steps), *case.application["spec"]["syncPolicy"]["syncOptions"])
            for fault, detail in faults:
                print(f"    {fault.name} {' '.join(detail.split())[:400]}")
    for fault in Fault:
        print(f"{totals[fault]:6}  {fault.value}")
    print("syncs:", dict(collections.Counter(case.phase for case in cases)))
    print(f"{agreed} of {len(cases)} stories agree")
    return bool(cases) and agreed >= LEAST_AGREED * len(cases) and not any(totals[fault] for fault in MISLEADING)


def main() -> int:
    options = parse_arguments()
    path = options.replay or options.record or PROJECT / f"target/argocd-differential/seed-{options.seed}.jsonl.gz"
    if "REPOS" in os.environ and "DRIFTCHECK_TEST_CLUSTER" in os.environ and options.record:
        record([story for story in stories(options.seed, options.stories) if options.match in story.name], path)
    elif not options.replay:
        again = [str(PROJECT / ".ci/with-argocd"), "--sync-only", sys.executable, *sys.argv, f"--record={path}"]
        if status := subprocess.call(again, env=os.environ | ENVIRONMENT):
            return status
    if options.record:
        return 0
    cases = [case for case in load(path) if options.match in case.name]
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if compare((options.binary or build()).resolve(), cases, options.keep or Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
