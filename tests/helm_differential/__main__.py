"""Holds the prediction of `helm upgrade` against the real one, on seeded random stories.

.ci/with-apiserver python3 tests/helm_differential BINARY --helm HELM3 --helm HELM4 --file FILE

Stories that FILE already holds are judged again with no server. Each is judged twice: with Helm's release Secret in
the dump, and without. Exit 1 is a false Synced or less than 99% agreement, where the dump has the Secret.
"""

import argparse
import json
import sys
from pathlib import Path

from judge import FALSE_SYNCED, disagreement
from recording import record


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=lambda text: Path(text).resolve())
    parser.add_argument("--helm", action="append", help="a Helm to use; with several, they take turns")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--file", type=Path, help="where the recorded stories are kept")
    options = parser.parse_args()
    if options.file and options.file.exists():
        cases = json.loads(options.file.read_text())
    else:
        cases = record(options.helm or ["helm"], options.seed, options.count)
        if options.file:
            options.file.write_text(json.dumps(cases))
    is_met = True
    for with_record in (True, False):
        faults = [(case, why) for case in cases if (why := disagreement(options.binary, case, with_record))]
        for case, why in faults:
            print(f"  {case['name']}, Helm {case['helm']}, after {case['edits']}: {why}")
        false_synced = sum(why == FALSE_SYNCED for _, why in faults)
        view = "With" if with_record else "Without"
        print(
            f"{view} the release Secret: {len(cases) - len(faults)} of {len(cases)} agree, {false_synced} false Synced"
        )
        is_met &= not with_record or (not false_synced and len(faults) <= len(cases) / 100)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
