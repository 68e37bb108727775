"""Holds driftcheck against `flux build` and `flux diff` on a real API server.

    .ci/with-apiserver python3 tests/flux-differential BINARY [CASES [FIRST_SEED]]

Flux's controllers do not run. This program applies in their place, writes the inventory, and takes over kubectl's
fields before `flux diff`, which leaves that step out.
"""

import base64
import json
import os
import random
import re
import ssl
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from collections import Counter
from pathlib import Path

from cases import GROUP, Json, Revision, hand_edit, revisions
from comparing import are_equal

MANAGER = "kustomize-controller"
BATCH = 10
ACTIONS = {"created": "create", "drifted": "update", "deleted": "prune"}
KINDS = "configmaps,secrets,services,deployments,kustomizations"
SOURCE = {
    "apiVersion": "source.toolkit.fluxcd.io/v1",
    "kind": "GitRepository",
    "metadata": {"name": "repo", "namespace": "default"},
    "spec": {"url": "https://git.example.com/fleet", "ref": {"branch": "main"}},
}


def run(*command: str, text: str | None = None, check: bool = True) -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if check and done.returncode != 0:
        sys.exit(f"{' '.join(command)}: {done.stderr}")
    return done.stdout if check else done.stdout + done.stderr


def objects_in(text: str) -> list[Json]:
    parsed = json.loads(text)
    return list(parsed["items"]) if parsed["kind"] == "List" else [parsed]


class Server:
    def __init__(self) -> None:
        config = json.loads(Path(os.environ["KUBECONFIG"]).read_text())
        cluster = config["clusters"][0]["cluster"]
        self.url, self.token = cluster["server"], config["users"][0]["user"]["token"]
        trust = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=cluster["certificate-authority"]))
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), trust)

    def patch(self, target: Json, body: Json, manager: str, style: str = "merge-patch+json", part: str = "") -> None:
        metadata, version = target["metadata"], target["apiVersion"]
        scope = f"namespaces/{metadata['namespace']}/" if "namespace" in metadata else ""
        path = f"{'apis' if '/' in version else 'api'}/{version}/{scope}{target['kind'].lower()}s/{metadata['name']}"
        query = f"fieldManager={manager}" + ("&force=true" if style.startswith("apply") else "")
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": f"application/{style}"}
        url = f"{self.url}/{path}{part}?{query}"
        try:
            self.opener.open(urllib.request.Request(url, json.dumps(body).encode(), headers, method="PATCH")).close()
        except urllib.error.HTTPError as error:
            sys.exit(f"{path}: {error.read().decode()}")

    def apply(self, body: Json, manager: str = "setup") -> None:
        self.patch(body, body, manager, "apply-patch+yaml")


def switch(body: Json, name: str) -> str:
    return str(body["metadata"].get("annotations", {}).get(f"{GROUP}/{name}", ""))


def as_sent(body: Json) -> Json:
    """Flux sends built-in kinds as their Go types have them."""
    for key, value in body.pop("stringData", {}).items():
        body.setdefault("data", {})[key] = base64.b64encode(value.encode()).decode()
    for port in body.get("spec", {}).get("ports", []):
        port.setdefault("targetPort", 0)
    return body


def united(one: Json, other: Json) -> Json:
    return {key: united(one.get(key, {}), other.get(key, {})) for key in one | other}


def take_over(server: Server, live: Json, wanted: Json) -> None:
    entries = live["metadata"].get("managedFields", [])
    taken = [entry for entry in entries if entry["manager"].startswith("kubectl")]
    own = next((entry for entry in entries if entry["manager"] == MANAGER), None)
    if taken and own and "Merge" not in (switch(live, "ssa"), switch(wanted, "ssa")):
        for entry in taken:
            own["fieldsV1"] = united(own["fieldsV1"], entry["fieldsV1"])
        server.patch(live, {"metadata": {"managedFields": [it for it in entries if it not in taken]}}, MANAGER)


def write(root: Path, cases: list[Revision]) -> list[str]:
    """Writes a repository, and returns the flags that name it."""
    files = {"roots/source.json": json.dumps(SOURCE)}
    for case in cases:
        files |= case.files() | {f"roots/{case.name}.json": json.dumps(case.definition())}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return ["--app", str(root / "roots"), "--repo", str(root)]


def dump(file: Path, cases: list[Revision]) -> list[Json]:
    names = {case.name for case in cases}
    everything = objects_in(run("kubectl", "get", KINDS, "-A", "--show-managed-fields", "-o", "json"))
    items = [it for it in everything if it["metadata"]["namespace"] in names]
    file.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
    return items


def identity(body: Json) -> str:
    return f"{body['kind']}/{body['metadata']['namespace']}/{body['metadata']['name']}"


def deploy(server: Server, binary: str, root: Path, cases: list[Revision]) -> None:
    flags, dice = write(root / "old", cases), random.Random(cases[0].name)
    for case in cases:
        server.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": case.name}})
        for body in [*case.variables(), case.definition()]:
            server.apply(body)
    dump(root / "live.json", cases)
    rendered = objects_in(run(binary, "render", *flags, "--live", str(root / "live.json"), "--show-secrets", "-ojson"))
    for case in cases:
        own, entries = [it for it in rendered if it["metadata"]["namespace"] == case.name], []
        for body in own:
            server.apply(as_sent(body), MANAGER)
            group = body["apiVersion"].rpartition("/")[0]
            entries.append({"id": f"{case.name}_{body['metadata']['name']}_{group}_{body['kind']}", "v": "v1"})
        server.patch(case.definition(), {"status": {"inventory": {"entries": entries}}}, MANAGER, part="/status")
        for body in dice.sample(own, dice.choice([0, 0, 1, 2]) % len(own)):
            manager, edit = hand_edit(dice, body["kind"])
            server.patch(body, edit, manager)


def check(server: Server, binary: str, root: Path, seeds: range, tally: Counter[str]) -> None:
    olds, cases = ([pair[side] for pair in map(revisions, seeds)] for side in (0, 1))
    deploy(server, binary, root, olds)
    for body in (body for case in cases for body in [*case.variables(), case.definition()]):
        server.apply(body)
    live = {identity(it): it for it in dump(root / "live.json", cases)}
    flags = [*write(root / "new", cases), "--live", str(root / "live.json"), "-ojson"]
    rendered = objects_in(run(binary, "render", *flags, "--show-secrets"))
    report = json.loads(subprocess.run([binary, "diff", *flags], capture_output=True, check=False).stdout)
    for case in cases:
        where = ["kustomization", case.name, "-n", case.name, "--path", str(root / "new" / case.name / "app")]
        printed = run("yq", "-ojson", "-I0", text=run("flux", "build", *where))
        built = {identity(it): it for it in map(json.loads, printed.splitlines()) if it}
        ours = {identity(it): it for it in rendered if it["metadata"]["namespace"] == case.name}
        for name in built.keys() & live.keys():
            take_over(server, live[name], built[name])
        said = run("flux", "diff", *where, "--progress-bar=false", "--timeout=10m", check=False)
        if "✗" in said and not re.search("dry-run failed|identified at least one change", said):
            sys.exit(f"{case.name}: {said}")
        theirs = {name: ACTIONS[verb] for name, verb in re.findall(r"► (\S+) (created|drifted|deleted)", said)}
        # `flux diff` lists all that leaves the inventory, and the controller then looks at the annotations.
        for name in [name for name, action in theirs.items() if action == "prune"]:
            if {"disabled", "Ignore"} & {switch(live[name], key) for key in ("prune", "reconcile", "ssa")}:
                del theirs[name]
        predicted = {
            f"{it['kind']}/{it['namespace']}/{it['name']}": "rejected" if "rejected" in it else it["action"]
            for it in report["resources"]
            if it["application"] == case.name and it["action"] != "none" and it.get("prune", {}).get("policy") != "keep"
        }
        refused = dict.fromkeys(re.findall(r"(\S+) dry-run failed", said), "rejected")
        if refused:
            # `flux diff` then stops before it looks for prunes.
            theirs, predicted = theirs | refused, {name: it for name, it in predicted.items() if it != "prune"}
        tally.update({"cases": 1, "same render": are_equal(built, ours), "same verdicts": theirs == predicted})
        tally.update({"with changes": bool(theirs), "false Synced": bool(theirs.keys() - predicted.keys())})
        for name in sorted(name for name in built | ours if not are_equal(built.get(name), ours.get(name))):
            print(f"{name}\n  flux:       {built.get(name)}\n  driftcheck: {ours.get(name)}")
        if theirs != predicted:
            print(f"{case.name}\n  driftcheck: {predicted}\n{said}")


def main() -> None:
    if len(sys.argv) < 2 or "DRIFTCHECK_TEST_CLUSTER" not in os.environ:
        sys.exit(__doc__)
    binary, count, first = sys.argv[1], int([*sys.argv, "300"][2]), int([*sys.argv, "0", "0"][3])
    wanted = 'select(.kind == "CustomResourceDefinition" and .spec.names.kind == "Kustomization")'
    run("kubectl", "create", "-f-", text=run("yq", wanted, text=run("flux", "install", "--export")))
    run("kubectl", "wait", "--for=condition=Established", "--timeout=5m", "crd", "--all")
    server, tally = Server(), Counter[str]()
    for start in range(first, first + count, BATCH):
        with tempfile.TemporaryDirectory() as root:
            check(server, binary, Path(root), range(start, min(start + BATCH, first + count)), tally)
        print(dict(tally), flush=True)
    sys.exit(tally["false Synced"] > 0 or min(tally["same render"], tally["same verdicts"]) < 0.99 * count)


main()
