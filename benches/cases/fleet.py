"""`diff` on 1,000 to 100,000 manifests, beside kubectl diff, and beside yq and jq that only read the dump."""

import os
import shutil
from collections import defaultdict
from itertools import pairwise

import server
from bench import Bench
from figures import Curves, Figure, Results, at_most_times, faster, size, time_and_memory
from measure import Answer, Command, Cost, median, once, side_by_side

SIZES = [1_000, 10_000, 100_000]
RUNS = {1_000: 11, 10_000: 5, 100_000: 3}
SIZE_FOR_KUBECTL, SIZE_FOR_READERS = 1_000, 10_000

OURS_YAML, OURS_JSON = "driftcheck diff, YAML", "driftcheck diff, JSON"
KUBECTL, YQ, JQ = "kubectl diff", "yq reading YAML", "jq reading JSON"


def measure(bench: Bench) -> Results:
    curves: Curves = defaultdict(dict)
    figures = []
    sizes = [count for count in SIZES if count <= bench.largest]
    for count in sizes:
        measure_size(bench, count, curves)
        figures.append(memory(curves[OURS_YAML][count], count, (bench.folder / "live.yaml").stat().st_size))
        if count == SIZE_FOR_READERS:
            figures += [dump_alone(bench, count), *with_drift(bench, count)]
    growth = [
        at_most_times(f"{name}: {more:,} manifests against {fewer:,}", curves[name][more], curves[name][fewer], 12)
        for name in (OURS_YAML, OURS_JSON)
        for fewer, more in pairwise(sizes)
    ]
    return Results(against_peers(curves) + growth + figures, dict(curves))


def measure_size(bench: Bench, count: int, curves: Curves) -> None:
    sample = bench.fleet_sample()
    copies = count // sample.manifests
    shutil.rmtree(bench.folder / "git", ignore_errors=True)
    sample.write_git(bench.folder / "git", copies)
    sample.write_yaml_dump(bench.folder / "live.yaml", copies)
    sample.write_json_dump(bench.folder / "live.json", copies)
    # Writing the dumps back to disk would take a core from the runs.
    os.sync()

    dumps = ["live.yaml", "live.json"]
    ours = [bench.driftcheck(sample.answer(copies), "diff", "--git", "git", "--live", dump) for dump in dumps]
    curves[OURS_YAML][count], curves[OURS_JSON][count] = side_by_side(ours, RUNS[count])
    objects = Answer(0, str(sample.live.read_text().count("\n- ") * copies))
    for name, program, dump in zip([YQ, JQ], ["yq", "jq"], dumps, strict=True):
        if fits_in_memory(curves[name], count):
            curves[name][count] = once(Command([program, ".items | length", dump], objects, bench.folder))
    if count == SIZE_FOR_KUBECTL:
        curves[KUBECTL][count] = server.time_kubectl_diff(bench.folder / "git")


def fits_in_memory(smaller: dict[int, Cost], count: int) -> bool:
    room = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2
    return all(cost.peak_bytes * count / known < room for known, cost in smaller.items())


def against_peers(curves: Curves) -> list[Figure]:
    matches = [
        (OURS_YAML, KUBECTL, SIZE_FOR_KUBECTL, 800),
        (OURS_YAML, YQ, SIZE_FOR_READERS, 15),
        (OURS_JSON, JQ, SIZE_FOR_READERS, 4),
    ]
    return [
        faster(f"{count:,} manifests, against {peer}", curves[ours][count], curves[peer][count], least)
        for ours, peer, count, least in matches
        if count in curves[peer]
    ]


def memory(cost: Cost, count: int, dump_bytes: int) -> Figure:
    ratio = cost.peak_bytes / dump_bytes
    measured = f"{ratio:.2f}× ({size(cost.peak_bytes)} against {size(dump_bytes)})"
    what = f"{count:,} manifests: peak memory against the YAML dump"
    # A small dump is less than what any process needs.
    return Figure(what, measured) if count < SIZE_FOR_READERS else Figure(what, measured, "≤ 1.8×", ratio <= 1.8)


def dump_alone(bench: Bench, count: int) -> Figure:
    sample = bench.fleet_sample()
    with_git = bench.driftcheck(sample.answer(count // sample.manifests), "diff", "--git", "git", "--live", "live.yaml")
    alone = bench.driftcheck(Answer(0, "Synced: "), "diff", "--live", "live.yaml")
    cost, other = side_by_side([alone, with_git], RUNS[count])
    return at_most_times(f"{count:,} objects: the dump alone against a diff with Git", cost, other, 1)


def with_drift(bench: Bench, count: int) -> list[Figure]:
    sample = bench.fleet_sample(edited=True)
    copies = count // sample.manifests
    sample.write_yaml_dump(bench.folder / "live.yaml", copies)
    answers = {"text": sample.answer(copies), "json": Answer(1, '"action": "update"', sample.updates * copies)}
    what = f"{count:,} manifests, {(sample.updates + sample.creates) * copies} out of sync"
    figures = []
    for output, answer in answers.items():
        command = bench.driftcheck(answer, "diff", "--git", "git", "--live", "live.yaml", "-o", output)
        figures.append(Figure(f"{what}, `-o {output}`", time_and_memory(median(command, RUNS[count]))))
    return figures
