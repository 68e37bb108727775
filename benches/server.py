"""The steps that need a real API server. Each runs this file as a script, beside a server of its own."""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from measure import Answer, BenchmarkError, Command, Cost, Word, once
from samples import NAMESPACE, template, write

WITH_APISERVER = Path(__file__).resolve().parents[1] / ".ci/with-apiserver"
CONTROLLERS = "deployment,replicaset,serviceaccount,endpointslice"
DUMPED = "configmaps,deployments,endpointslices,networkpolicies,pods,replicasets,serviceaccounts,services"
SERVICES = ["web", "cart", "search", "orders", "payments", "stock", "mail", "reviews", "images", "accounts"]
MANIFESTS_PER_SERVICE = 5
TRACKED_SERVICES = SERVICES[:4]
TRACKING = re.compile(r"  annotations:\n    argocd.argoproj.io/tracking-id: .*\n")


def record_samples(folder: Path) -> None:
    """Fills `plain` and `tracked` with `git`, `live.yaml`, and `live-edited.yaml` where one Deployment is scaled."""
    subprocess.run(
        [WITH_APISERVER, "--controllers", CONTROLLERS, sys.executable, __file__, "record", folder], check=True
    )


def time_kubectl_diff(git: Path) -> Cost:
    """Applies the folders of `git`, each named after its namespace, and times `kubectl diff` on them."""
    return Cost(**json.loads(subprocess.check_output([WITH_APISERVER, sys.executable, __file__, "diff", git])))


def kubectl(*arguments: Word, text: str = "") -> str:
    return subprocess.check_output(["kubectl", *arguments], input=text, text=True)


def record(folder: Path) -> None:
    def manifests(services: list[str]) -> str:
        return "---\n".join(template("service.yaml", name=name, application=NAMESPACE) for name in services)

    kubectl("create", "namespace", NAMESPACE)
    record_one(folder / "tracked", manifests(TRACKED_SERVICES), len(TRACKED_SERVICES))
    record_one(folder / "plain", TRACKING.sub("", manifests(SERVICES)), len(SERVICES))


def record_one(folder: Path, applied: str, services: int) -> None:
    def dump(name: str, pods: int) -> None:
        await_pods(pods)
        write(folder / name, kubectl("-n", NAMESPACE, "get", DUMPED, "-o", "yaml", "--show-managed-fields"))

    write(folder / "git/manifests.yaml", TRACKING.sub("", applied))
    kubectl("-n", NAMESPACE, "apply", "-f", "-", text=applied)
    dump("live.yaml", services)
    kubectl("-n", NAMESPACE, "scale", "deployment", SERVICES[0], "--replicas=2")
    dump("live-edited.yaml", services + 1)


def await_pods(count: int) -> None:
    deadline = time.monotonic() + 120
    while len(kubectl("-n", NAMESPACE, "get", "pods", "-o", "name").split()) != count:
        if time.monotonic() > deadline:
            raise BenchmarkError(f"the controllers did not make {count} Pods")
        time.sleep(0.5)


def diff(git: Path) -> None:
    def apply(folder: Path) -> None:
        kubectl("create", "namespace", folder.name)
        kubectl("apply", "-f", folder)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(apply, git.iterdir()))
    words = ["kubectl", "diff", "--concurrency=8", "--recursive", "-f", "."]
    print(json.dumps(asdict(once(Command(words, Answer(0, "diff -u", times=0), git)))))


if __name__ == "__main__":
    {"record": record, "diff": diff}[sys.argv[1]](Path(sys.argv[2]))
