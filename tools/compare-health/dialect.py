"""Runs the same Lua in Argo CD and in driftcheck's sandbox: the recorded idioms, and random patterns and lists."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

from argocd import PROBE, ArgoCD, probe_settings

DATA = Path(__file__).parents[2] / "testdata" / "lua"
CASES_TO_A_CALL = 150
PATTERN_PIECES = [*"ab1_.*+-?^$", "%a", "%d", "%S", "%w", "%-", "%f", "(a)", "(.-)", "()", "%b()"]
SET_PIECES = [*"ac1_.---", "%w", "%d", "%-"]
LIST_STEPS = [
    "t[N] = N",
    "t[N] = nil",
    "t[#t + 1] = N",
    "table.insert(t, N)",
    "table.insert(t, N, 0)",
    "table.remove(t)",
]


def recorded_idioms() -> dict[bool, dict[str, str]]:
    """Each body with its recorded answer, by whether it has the open libraries."""
    idioms: dict[bool, dict[str, str]] = {}
    for line in (DATA / "idioms.txt").read_text().splitlines():
        if line.startswith("["):
            section = idioms.setdefault(line == "[open libraries]", {})
        elif line and not line.startswith("#"):
            body, _, answer = line.partition(" => ")
            section[body] = answer
    return idioms


def random_bodies(chance: random.Random, count: int) -> list[str]:
    def pieces(choices: list[str], most: int) -> str:
        return "".join(chance.choices(choices, k=chance.randint(1, most)))

    def search() -> str:
        sets = [f"[{chance.choice(['', '', '^'])}{pieces(SET_PIECES, 4)}]" for _ in range(8)]
        function, more = chance.choice([("find", ""), ("find", ", 3"), ("match", ""), ("gsub", ', "<%0>"')])
        return f'return string.{function}("{pieces([*"aab1_-. ()f"], 8)}", "{pieces(PATTERN_PIECES + sets, 4)}"{more})'

    def list_work() -> str:
        steps = [step.replace("N", str(chance.randint(1, 5))) for step in chance.choices(LIST_STEPS, k=5)]
        return f"local t = {chance.choice(['{}', '{1, 2, 3}'])} {' '.join(steps)} return #t, unpack(t)"

    return [search() if index % 3 else list_work() for index in range(count)]


def script_of(bodies: list[str]) -> str:
    functions = "".join(f"function() {body} end,\n" for body in bodies)
    return f"local cases = {{\n{functions}}}\n{(DATA / 'harness.lua').read_text()}"


def our_lines(binary: str, settings: dict[str, str]) -> list[str]:
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"}, "data": settings}
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(config_map, file)
        file.flush()
        command = [binary, "health", str(DATA / "object.json"), "--no-config", "-o", "json", "--argocd-cm", file.name]
        report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return str(report["resources"][0]["health"]["message"]).split("\n")


def compare(binary: str, argocd: ArgoCD, seed: int) -> bool:
    """Prints each case that driftcheck, or the record, answers otherwise than Argo CD."""
    live = {**json.loads((DATA / "object.json").read_text()), **PROBE}
    groups = [(is_open, dict[str, str | None](cases)) for is_open, cases in recorded_idioms().items()]
    chance = random.Random(seed)
    groups += [(True, dict.fromkeys(random_bodies(chance, CASES_TO_A_CALL))) for _ in range(10)]
    wrong = 0
    for is_open, cases in groups:
        settings = probe_settings(script_of(list(cases)), open_libraries=is_open)
        answers = zip(argocd.message(live, settings).split("\n"), our_lines(binary, settings), strict=True)
        for (body, recorded), (theirs, ours) in zip(cases.items(), answers, strict=True):
            if ours != theirs or recorded not in (None, theirs):
                wrong += 1
                print(f"{body} => {theirs}\n  driftcheck: {ours}" + (f"; recorded: {recorded}" if recorded else ""))
    print(f"Lua: {wrong} of {sum(len(cases) for _, cases in groups)} cases differ")
    return wrong == 0
