"""Puts figures into the manual, between the lines `<!-- NAME -->` and `<!-- end -->`."""

import os
import re
import subprocess
from pathlib import Path

from bench import Bench
from figures import Results, curve_table, figure_table, size, table
from measure import BenchmarkError
from plot import plot

PAGE = Path(__file__).resolve().parents[1] / "docs/performance.md"
VERSION_ARGUMENTS = {
    "kubectl": ["version", "--client"],
    "yq": ["--version"],
    "jq": ["--version"],
    "helm": ["version", "--short"],
    "kustomize": ["version"],
}


def tables(results: Results, with_targets: bool) -> str:
    curves = f"{curve_table(results.curves)}\n\n" if results.curves else ""
    return curves + figure_table(results.figures, with_targets)


def refresh(name: str, results: Results, bench: Bench) -> None:
    fill(name, tables(results, with_targets=False))
    if results.curves:
        PAGE.with_suffix(".svg").write_text(plot(results.curves))
        fill("setting", setting(bench))


def fill(name: str, text: str) -> None:
    between = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page, count = between.subn(lambda _: f"\n{text}\n\n", PAGE.read_text(), count=1)
    if count == 0:
        raise BenchmarkError(f"{PAGE} has no line <!-- {name} -->")
    PAGE.write_text(page)


def setting(bench: Bench) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = size(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    system = f"{os.uname().sysname} on {os.uname().machine}"
    rows = [
        ["Machine", f"{os.cpu_count()} cores{f' of {processor[1]}' if processor else ''}, {memory}, {system}"],
        ["Peers and tools", ", ".join(map(version, VERSION_ARGUMENTS))],
        ["The fleet is copies of", "Argo CD's install manifests (`--apps`)" if bench.apps else "Our own application"],
    ]
    return table(["Setting", "In these figures"], rows)


def version(program: str) -> str:
    printed = subprocess.check_output([program, *VERSION_ARGUMENTS[program]], text=True)
    number = re.search(r"\d+(\.\d+)+", printed)
    return f"{program} {number[0]}" if number else program
