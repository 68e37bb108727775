"""Holds the prediction of `helm upgrade` against the real one, on seeded random stories.

.ci/with-apiserver python3 tests/helm-differential BINARY --helm HELM3 --helm HELM4 --file FILE

Stories that FILE already holds are judged again with no server. Each is judged four times: with Helm's release Secret
in the dump, from a snapshot of that dump, and without the Secret, with and without --base. Exit 1 is a false Synced, or
more than 1% of the stories that differ where the inputs could tell.
"""

import argparse
import gzip
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judge import Verdict, View, judge
from recording import record
from stories import Json


def compare(binary: Path, cases: list[Json], view: View) -> bool:
    """Prints disagreements and totals. True when the totals meet the project's bar."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda case: judge(binary, case, view), cases))
    totals = Counter(verdict for verdict, _ in results)
    print(f"{len(cases)} stories, {view.value}:", "; ".join(f"{totals[it]} {it.value}" for it in Verdict))
    for case, (verdict, detail) in zip(cases, results, strict=True):
        if verdict != Verdict.AGREED:
            print(f"    {verdict.name} {case['name']}, Helm {case['helm']}: {' '.join(detail.split())[:400]}")
    excused = totals[Verdict.CANNOT_TELL] + totals[Verdict.UNSEEN] if view != View.RECORD else 0
    return bool(cases) and not totals[Verdict.FALSE_SYNCED] and totals[Verdict.AGREED] + excused >= 0.99 * len(cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=lambda text: Path(text).resolve())
    parser.add_argument("--helm", action="append", help="a Helm to use; name several oldest first")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--file", type=Path, help="where the recorded stories are kept, as gzipped lines of JSON")
    parser.add_argument("--match", default="", help="only the stories whose name contains this")
    options = parser.parse_args()
    if options.file and options.file.exists():
        cases = [json.loads(line) for line in gzip.decompress(options.file.read_bytes()).splitlines()]
    else:
        cases = record(options.helm or ["helm"], options.seed, options.count)
        if options.file:
            options.file.write_bytes(gzip.compress("".join(json.dumps(case) + "\n" for case in cases).encode()))
    cases = [case for case in cases if options.match in case["name"]]
    are_met = [compare(options.binary, cases, view) for view in View]
    return 0 if all(are_met) else 1


if __name__ == "__main__":
    sys.exit(main())
