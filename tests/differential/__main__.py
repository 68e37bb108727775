"""Applies seeded random edits to a real API server, and holds driftcheck's predictions against what it stored.

python3 tests/differential --seed 7                  record, then compare
python3 tests/differential --replay RECORDING        compare again, with no server
python3 tests/differential --replay RECORDING --case 12 --keep DIR
python3 tests/differential --admission --crds DIR    admission instead; it records and replays in the same way
"""

import argparse
import collections
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import admission
from admission_record import AdmissionRecorder
from case import Case, Recording
from judge import Verdict, judge
from record import Recorder
from replay import answers, write_inputs

PROJECT = Path(__file__).resolve().parents[2]
LEAST_AGREED = 0.995
LEAST_FORESEEN = 0.90

Results = dict[Verdict, list[tuple[Case, str]]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--edits", type=int, help="how many the server must accept (3000), or with --admission judge (2000)"
    )
    parser.add_argument("--admission", action="store_true", help="policies, quotas, Pod Security and CRD rules")
    parser.add_argument("--crds", type=Path, metavar="DIR", help="with --admission: a folder of CRDs with rules")
    parser.add_argument("--kind", action="append", default=[], help="only this kind; may be repeated")
    parser.add_argument("--record", type=Path, metavar="FILE", help="only record, into this file")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="only compare, with this recording")
    parser.add_argument("--binary", type=Path, help="default: build one with cargo")
    parser.add_argument("--case", type=int, action="append", default=[], help="only this case; may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the files and command of each --case here")
    parser.add_argument("--show", type=int, default=10, help="disagreements of each sort to print (default 10)")
    return parser.parse_args()


def record(options: argparse.Namespace, path: Path) -> None:
    if "DRIFTCHECK_TEST_CLUSTER" not in os.environ:
        flags = ["--policies", "--controllers", "resourcequota"] if options.admission else []
        again = [str(PROJECT / ".ci/with-apiserver"), *flags, sys.executable, *sys.argv, f"--record={path}"]
        if status := subprocess.call(again):
            sys.exit(status)
    elif options.admission:
        admission.save(path, AdmissionRecorder(options.seed).record(options.edits or 2000, options.crds))
    else:
        Recorder(options.seed, options.kind).record(options.edits or 3000).save(path)


def build() -> Path:
    messages = subprocess.check_output(["cargo", "build", "--message-format=json-render-diagnostics"], cwd=PROJECT)
    return next(Path(path) for line in messages.splitlines() if (path := json.loads(line).get("executable")))


def keep(folder: Path, binary: Path, case: Case, recording: Recording) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    command = shlex.join([str(binary), *write_inputs(folder, [case], recording.crds)])
    (folder / "command").write_text(command + "\n")
    (folder / "server.json").write_text(json.dumps(case.after or case.refusal, indent=2))


def compare(options: argparse.Namespace, recording: Recording) -> Results:
    binary = options.binary or build()
    cases = [case for case in recording.cases if not options.case or case.number in options.case]
    cases = [case for case in cases if not options.kind or case.git["kind"] in options.kind]
    results: Results = collections.defaultdict(list)
    for case, answer in answers(binary, cases, recording.crds):
        verdict, detail = judge(case, answer)
        results[verdict].append((case, detail))
        if options.keep and options.case:
            keep(options.keep / str(case.number), binary, case, recording)
    return results


def report(results: Results, shown: int) -> bool:
    """Prints disagreements and totals. True when the totals meet the project's bar."""
    for verdict in (Verdict.MISSED, Verdict.WRONG_OBJECT, Verdict.FALSE_REFUSAL, Verdict.FALSE_SYNCED):
        for case, detail in results[verdict][:shown]:
            print(f"{verdict.name} {case}\n    {' '.join(detail.split())[:500]}")
    for verdict in Verdict:
        print(f"{len(results[verdict]):6}  {verdict.value}")
    cases = [case for entries in results.values() for case, _ in entries]
    refused = sum(bool(case.refusal) for case in cases)
    agreed = share("accepted edits agree", len(results[Verdict.AGREED]), len(cases) - refused)
    foreseen = share("refusals foreseen", len(results[Verdict.FORESEEN]), refused)
    misleading = results[Verdict.FALSE_SYNCED] or results[Verdict.FALSE_REFUSAL]
    return bool(cases) and agreed >= LEAST_AGREED and foreseen >= LEAST_FORESEEN and not misleading


def share(what: str, part: int, whole: int) -> float:
    fraction = part / whole if whole else 1.0
    print(f"{part} of {whole} {what} ({fraction:.2%})")
    return fraction


def main() -> int:
    options = parse_arguments()
    name = f"{'admission' if options.admission else 'seed'}-{options.seed}.json.gz"
    path = options.replay or options.record or PROJECT / "target/differential" / name
    if not options.replay:
        record(options, path)
    if options.record:
        return 0
    if options.admission:
        is_good = admission.compare(options.binary or build(), admission.load(path), options.show, options.keep)
        return 0 if is_good else 1
    return 0 if report(compare(options, Recording.load(path)), options.show) else 1


if __name__ == "__main__":
    sys.exit(main())
