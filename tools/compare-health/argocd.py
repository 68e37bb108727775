"""Asks `argocd admin settings resource-overrides health`, and keeps every answer so that nothing is asked twice."""

import hashlib
import json
import os
import re
import subprocess
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

NO_HEALTH = "None"
STATUSES = {"Healthy", "Suspended", "Progressing", "Missing", "Degraded", "Unknown"}
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "driftcheck-ci", "argocd-health.jsonl")
BATCH = 600
PROBE = {"apiVersion": "driftcheck.example/v1", "kind": "Probe"}

# Runs as the health check of a made-up kind, whose object holds scripts and the objects for them. A check has one
# second, so each answer is printed as soon as it is known.
DRIVER = """
for index, item in ipairs(obj.items) do
  local script = obj.scripts[item.script]
  if type(script) == "string" then
    script = assert(loadstring(script))
    obj.scripts[item.script] = script
  end
  local finished, result = pcall(setfenv(script, setmetatable({ obj = item.object }, { __index = _G })))
  local status = not finished and "Unknown" or (result == nil or next(result) == nil) and "None" or result.status
  print("answer " .. tostring(status) .. ".")
end
return { status = "Healthy" }
"""


class ArgoCD:
    def __init__(self) -> None:
        version = subprocess.run(["argocd", "version", "--client", "--short"], check=True, capture_output=True).stdout
        self.version = re.findall(r"\d+\.\d+\.\d+", version.decode())[0]
        CACHE.parent.mkdir(parents=True, exist_ok=True)
        CACHE.touch()
        self.answers: dict[str, str] = dict(json.loads(line) for line in CACHE.read_text().splitlines())

    def status(self, live: dict[str, Any]) -> str:
        """By the check that the program has built in. A check that fails makes its object Unknown."""
        key = self._key(live)
        if key not in self.answers:
            printed = self.ask(live, {})
            self._keep([(key, _status_in(printed))])
        return self.answers[key]

    def statuses(self, questions: list[tuple[str, dict[str, Any]]]) -> list[str]:
        """What the program's Lua makes of each script and object, hundreds to a call."""
        digests = {script: self._key(script) for script, _ in questions}
        keys = [self._key([digests[script], live]) for script, live in questions]
        waiting = [(key, *question) for key, question in zip(keys, questions, strict=True) if key not in self.answers]
        fruitless = 0
        while waiting:
            batch = waiting[:BATCH]
            items = [{"script": digests[script], "object": live} for _, script, live in batch]
            scripts = {digests[script]: script for _, script, _ in batch}
            printed = self.ask(
                {**PROBE, "items": items, "scripts": scripts}, probe_settings(DRIVER, open_libraries=True)
            )
            found = re.findall(r"^answer (.*)\.$", printed, re.MULTILINE)
            fruitless = 0 if found else fruitless + 1
            if fruitless == 5:
                raise SystemExit(f"argocd gives no answers: {printed}")
            valid = [status if status in {*STATUSES, NO_HEALTH} else "Unknown" for status in found]
            self._keep([(key, status) for (key, _, _), status in zip(batch, valid, strict=False)])
            waiting = waiting[len(found) :]
        return [self.answers[key] for key in keys]

    def message(self, live: dict[str, Any], settings: dict[str, str]) -> str:
        key = self._key([live, settings])
        if key not in self.answers:
            printed = self.ask(live, settings)
            if "MESSAGE: " not in printed:
                raise SystemExit(f"argocd gives no message: {printed}")
            self._keep([(key, printed.split("MESSAGE: ", 1)[1].rstrip("\n"))])
        return self.answers[key]

    def ask(self, live: dict[str, Any], settings: dict[str, str]) -> str:
        config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"}, "data": settings}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "live.json").write_text(json.dumps(live))
            Path(folder, "argocd-cm.json").write_text(json.dumps(config_map))
            command = "argocd admin settings resource-overrides health live.json --argocd-cm-path argocd-cm.json"
            # The program spends its short life starting up, which is cheapest on one thread that collects nothing.
            environment = {**os.environ, "GOGC": "off", "GOMAXPROCS": "1", "TZ": "UTC"}
            ran = subprocess.run(command.split(), cwd=folder, env=environment, check=False, capture_output=True)
        return (ran.stderr + ran.stdout).decode(errors="replace")

    def _key(self, question: object) -> str:
        return hashlib.sha256(json.dumps([self.version, question]).encode()).hexdigest()[:24]

    def _keep(self, answers: list[tuple[str, str]]) -> None:
        self.answers.update(answers)
        with CACHE.open("a") as cache:
            cache.write("".join(json.dumps(answer) + "\n" for answer in answers))


def probe_settings(script: str, *, open_libraries: bool) -> dict[str, str]:
    """The keys of argocd-cm that make `script` the check of `PROBE`."""
    return {
        "resource.customizations.health.driftcheck.example_Probe": script,
        "resource.customizations.useOpenLibs.driftcheck.example_Probe": json.dumps(open_libraries),
    }


def _status_in(printed: str) -> str:
    if found := re.search(r"^STATUS: (.*)$", printed, re.MULTILINE):
        return found[1] or NO_HEALTH
    if "Health script is not configured" in printed:
        return NO_HEALTH
    if "failed to get resource health" in printed and "deadline exceeded" not in printed:
        return "Unknown"
    raise SystemExit(f"argocd gives no answer: {printed}")


def script_for(name: str, folder: Path) -> str | None:
    """The script for `GROUP/KIND` in a `resource_customizations` folder, where `_` is a wildcard."""
    for script in [folder / name / "health.lua", *sorted(folder.glob("*/_/health.lua"))]:
        if script.is_file() and fnmatchcase(name, script.parent.relative_to(folder).as_posix().replace("_", "*")):
            return script.read_text()
    return None
