"""Times `argocd app diff`. This file also runs as a script, beside an Argo CD of its own."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

from measure import Answer, BenchmarkError, Command, Cost, median
from samples import write
from server import DUMPED, WITH_APISERVER, kubectl

WITH_ARGOCD = WITH_APISERVER.with_name("with-argocd")
# The repository of the Application template, and where that Argo CD finds it.
WRITTEN_URL, SERVED_URL = "https://example.com/shop.git", "git://127.0.0.1/shop"
AUTOMATED = "  syncPolicy: {automated: {}, syncOptions: [CreateNamespace=true]}\n"
RUNS = 3


def time_app_diff(folder: Path) -> Cost:
    """Syncs `applications.yaml` from `repo`, dumps the cluster into `live.yaml`, and times a diff of each."""
    return Cost(**json.loads(subprocess.check_output([WITH_ARGOCD, sys.executable, __file__, folder])))


def sync(folder: Path) -> list[str]:
    shutil.copytree(folder / "repo", Path(os.environ["REPOS"]) / "shop")
    applications = (folder / "applications.yaml").read_text().replace(WRITTEN_URL, SERVED_URL).split("---\n")
    kubectl("create", "-f", "-", text="---\n".join(application + AUTOMATED for application in applications))
    state = "jsonpath={range .items[*]}{.status.sync.status}{.status.health.status} {end}"
    deadline = time.monotonic() + 900
    while kubectl("get", "applications", "-o", state).split().count("SyncedHealthy") < len(applications):
        if time.monotonic() > deadline:
            raise BenchmarkError("Argo CD did not sync every Application")
        time.sleep(3)
    return kubectl("get", "applications", "-o", "jsonpath={.items[*].metadata.name}").split()


def diff(folder: Path) -> None:
    write(folder / "names.txt", "\n".join(sync(folder)))
    write(folder / "live.yaml", kubectl("get", DUMPED, "--all-namespaces", "-o", "yaml", "--show-managed-fields"))
    each = ["xargs", "--arg-file=names.txt", "--max-args=1", f"--max-procs={os.cpu_count()}"]
    command = Command([*each, "argocd", "app", "diff"], Answer(0, "=====", times=0), folder)
    print(json.dumps(asdict(median(command, RUNS))))


if __name__ == "__main__":
    diff(Path(sys.argv[1]))
