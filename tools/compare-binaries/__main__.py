"""Runs two driftcheck binaries over the same cases, and compares stdout, stderr, exit codes and written files.

python3 tools/compare-binaries OLD NEW                   the examples, and the recorded cases in testdata/
python3 tools/compare-binaries OLD NEW --recorded DIR    and the suites in DIR
python3 tools/compare-binaries OLD NEW --every 20        one case in 20, the same ones each time
python3 tools/compare-binaries OLD NEW --match shop/diff --keep DIR

Exit 1 is a difference, and 2 an error.
"""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import example_cases
import recorded
from case import Case
from running import Result, differences, run, write_inputs

SAME, DIFFERENT, ERROR = range(3)


def program(text: str) -> Path:
    path = Path(text).resolve()
    if not (path.is_file() and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(f"no program at {text}")
    return path


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="compare-binaries", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", type=program, metavar="OLD")
    parser.add_argument("new", type=program, metavar="NEW")
    parser.add_argument("--recorded", type=Path, metavar="DIR", help=f"a folder with {', '.join(recorded.SUITES)}")
    parser.add_argument("--match", default="", metavar="TEXT", help="only the cases whose name contains this")
    parser.add_argument("--every", type=positive, default=1, metavar="N", help="about one case in N")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), metavar="N", help="cases to run at once")
    parser.add_argument("--lines", type=positive, default=20, metavar="N", help="the most lines of each diff")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs of the cases that differ here")
    return parser.parse_args()


def select_cases(options: argparse.Namespace) -> list[Case]:
    cases = [*example_cases.cases(), *recorded.in_project()]
    if options.recorded:
        cases += recorded.in_folder(options.recorded.resolve())
    # By hash, since a stride would meet the same command of every recorded case.
    sample = (case for case in cases if zlib.crc32(case.name.encode()) % options.every == 0)
    return [case for case in sample if options.match in case.name]


def compare(cases: list[Case], options: argparse.Namespace) -> int:
    def run_both(case: Case) -> tuple[Result, Result]:
        with tempfile.TemporaryDirectory() as scratch:
            # One path for both, since output may hold it.
            folder = Path(scratch, "case")
            return run(options.old, case, folder), run(options.new, case, folder)

    different = 0
    exits = Counter[str]()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for case, (old, new) in zip(cases, pool.map(run_both, cases), strict=True):
            exits[old.exit] += 1
            if lines := list(differences(old, new, options.lines)):
                different += 1
                print(f"== {case.name}", f"$ driftcheck {shlex.join(case.arguments)}", *lines, sep="\n", flush=True)
                if options.keep:
                    kept = Path(tempfile.mkdtemp(dir=options.keep))
                    write_inputs(case, kept)
                    print(f"inputs: {kept}")
    finally:
        pool.shutdown(cancel_futures=True)
    # Two binaries that reject every input agree too, and this shows it.
    tally = ", ".join(f"{code} in {count}" for code, count in sorted(exits.items()))
    print(f"{different} of {len(cases)} cases differ (exit of OLD: {tally})")
    return DIFFERENT if different else SAME


def main() -> int:
    options = parse_arguments()
    for tool in ("helm", "kustomize"):
        if not shutil.which(tool):
            print(f"warning: {tool} is not on PATH, so what it renders is not compared", file=sys.stderr)
    try:
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
        if cases := select_cases(options):
            return compare(cases, options)
        print("error: no case is selected", file=sys.stderr)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
    return ERROR


if __name__ == "__main__":
    sys.exit(main())
