"""Sets up worlds on the server, and puts edits to it as dry runs, so that each meets the same state."""

import contextlib
import copy
import time
from collections.abc import Callable
from pathlib import Path

from admission import Edit, World
from admission_custom import Maker, rules_in
from admission_rules import POD_SPECS, RESOURCES, SIZES, Dice, named, policy
from case import MANAGER, Json
from cluster import Cluster, Refused, read_yaml

EXPRESSIONS = Path(__file__).resolve().parents[1] / "cli/admission/expressions.txt"
NOT_ASKED = ("unknown", "newer")
EDITS_PER_WORLD = 25
KEPT_LIVE = ["Deployment", "DaemonSet", "CronJob", "ConfigMap", "Service", "PersistentVolumeClaim", "Pod"]
STORAGE, SCHEDULING = "storage.k8s.io/v1", "scheduling.k8s.io/v1"
SHARED = [
    named(SCHEDULING, "PriorityClass", "high", value=1000),
    named("node.k8s.io/v1", "RuntimeClass", "heavy", handler="heavy", overhead={"podFixed": {"memory": "512Mi"}}),
    named(STORAGE, "StorageClass", "fixed", provisioner="example.com/disk"),
    named(STORAGE, "StorageClass", "growing", provisioner="example.com/disk", allowVolumeExpansion=True),
]
#: These show that their kinds were dumped whole.
WITNESSES = [named("v1", "Namespace", "kube-system"), named(SCHEDULING, "PriorityClass", "system-node-critical")]


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.5)


class AdmissionRecorder:
    def __init__(self, seed: int) -> None:
        self.cluster, self.dice = Cluster(), Dice(seed)

    def record(self, edits: int, crds: Path | None) -> list[World]:
        files = sorted(crds.rglob("*.yaml")) if crds else []
        definitions = [it for file in files for it in read_yaml(file) if it and any(rules_in(stored_schema(it)[1]))]
        of_built_in = edits // 2 if definitions else edits
        self.install([*SHARED, named("v1", "Namespace", "custom"), *definitions])
        worlds = [self.build(f"world-{number}") for number in range(-(-of_built_in // EDITS_PER_WORLD))]
        expressions = self.build_expressions()
        # Policies take effect in the order of their making, and the last of these refuses.
        wait_until("the policies take effect", lambda: self.try_apply(expressions.edits[-1].git))
        expressions.edits = [Edit(edit.git, None, self.try_apply(edit.git)) for edit in expressions.edits[:-1]]
        for world, manifests in worlds:
            self.play(world, manifests)
        custom = [self.play_custom(crd, -(-(edits - of_built_in) // len(definitions))) for crd in definitions]
        return [expressions, *(world for world, _ in worlds), *custom]

    def install(self, objects: list[Json]) -> list[Json]:
        """Those that the server takes."""
        taken = []
        for obj in objects:
            with contextlib.suppress(Refused):
                taken.append(self.cluster.apply(obj, MANAGER))
        return taken

    def try_apply(self, obj: Json) -> str:
        try:
            self.cluster.apply(obj, MANAGER, dry_run=True)
        except Refused as refusal:
            return str(refusal)
        return ""

    def build_expressions(self) -> World:
        lines = [line.split(None, 1) for line in EXPRESSIONS.read_text().splitlines() if not line.startswith("#")]
        objects, edits = [named("v1", "Namespace", "expressions")], []
        # Each is tried negated too, which tells an error from false.
        sources = [it for outcome, source in lines if outcome not in NOT_ASKED for it in (source, f"!({source})")]
        for number, source in enumerate([*sources, "false"]):
            name, spec = f"expression-{number}", {"validations": [{"expression": source}]}
            objects += policy(name, ["ConfigMap"], spec, {"validationActions": ["Deny"]}, ["CREATE"])
            git = named("v1", "ConfigMap", name, "expressions", data={"a": "1", "b": "two words"})
            git["metadata"]["labels"] = {"check": name}
            edits.append(Edit(git, None))
        stored = self.install(objects)
        if missing := {it["metadata"]["name"] for it in objects if it["kind"].endswith("Policy")} - {
            it["metadata"]["name"] for it in stored if it["kind"].endswith("Policy")
        }:
            print("The server does not compile:", *(sources[int(it.split("-")[1])] for it in missing), sep="\n  ")
        return World("expressions", stored, edits, is_batch=True)

    def build(self, name: str) -> tuple[World, dict[str, Json]]:
        """The objects come before the rules, so some of them break the rules already."""
        dice, namespace = self.dice, named("v1", "Namespace", name)
        accounts = [named("v1", "ServiceAccount", account, name) for account in ("default", "runner")]
        params = named("v1", "ConfigMap", "params", name, data={"team": "red", "most": "2"})
        objects = self.install([namespace, *accounts, params])[1:]
        manifests = {kind: dice.manifest(kind, "old", name, "none") for kind in KEPT_LIVE}
        live = self.install(list(manifests.values()))
        for claim in (it for it in live if it["kind"] == "PersistentVolumeClaim"):
            self.cluster.set_status(claim, {"phase": "Bound", "capacity": claim["spec"]["resources"]["requests"]})
        namespace["metadata"]["labels"] = dice.namespace_labels()
        rules = [namespace, *(dice.quota(name, quota) for quota in ("first", "second") if dice.chance(0.4))]
        rules += [dice.limit_range(name)] if dice.chance(0.5) else []
        rules += [it for kind in RESOURCES for it in dice.policy(f"{name}-{kind.lower()}", name, kind)]
        world = World(name, [*objects, *live, *self.install(rules), *SHARED, *WITNESSES], [])
        return world, {it["kind"]: manifests[it["kind"]] for it in live if it["kind"] != "Pod"}

    def play(self, world: World, manifests: dict[str, Json]) -> None:
        for quota in (it for it in world.objects if it["kind"] == "ResourceQuota" and it["spec"].get("hard")):

            def is_counted(quota: Json = quota) -> bool:
                return len(self.cluster.get(quota)["status"].get("used", {})) == len(quota["spec"]["hard"])

            wait_until("the quotas are counted", is_counted)
        world.objects = [self.cluster.get(it) for it in world.objects]
        while len(world.edits) < EDITS_PER_WORLD:
            kind = self.dice.choice(list(RESOURCES))
            old = manifests.get(kind) if self.dice.chance(0.5) else None
            check = f"{world.name}-{self.dice.choice([kind, kind, 'pod', 'none']).lower()}"
            git = self.dice.manifest(kind, "old" if old else f"new-{len(world.edits)}", world.name, check)
            if old and kind == "PersistentVolumeClaim":
                git["spec"] = old["spec"] | {"resources": {"requests": {"storage": self.dice.choice(SIZES)}}}
            world.edits.append(self.play_edit(git))

    def play_edit(self, git: Json) -> Edit:
        try:
            stored = self.cluster.apply(git, MANAGER, dry_run=True)
        except Refused as refusal:
            return Edit(git, None, str(refusal))
        edit = Edit(git, None)
        if git["kind"] in POD_SPECS and git["kind"] != "Pod":
            template = stored["spec"].get("jobTemplate", stored)["spec"]["template"]
            pod = named("v1", "Pod", "probe", git["metadata"]["namespace"], spec=template["spec"])
            pod["metadata"]["labels"] = template["metadata"]["labels"]
            try:
                self.cluster.create(pod, MANAGER, dry_run=True)
            except Refused as refusal:
                edit.pods_refusal = str(refusal)
        return edit

    def play_custom(self, crd: Json, count: int) -> World:
        """Walks from one valid object to the next, so that the edits reach deep into the schema."""
        (version, schema), maker = stored_schema(crd), Maker(self.dice)
        schema, namespace = schema["properties"]["spec"], "custom" if crd["spec"]["scope"] == "Namespaced" else ""
        messages = [rule.get("message", "failed rule").strip() for rule in rules_in(schema)] + ["evaluating rule"]
        world = World(crd["metadata"]["name"], [self.cluster.get(crd)], [], is_batch=True)
        name, spec, live = "", None, None
        while len(world.edits) < count:
            own_name = f"edit-{len(world.edits)}"
            if spec is None or self.dice.chance(0.1):
                name, spec, live = own_name, None, None
            changed = maker.value(schema, "") if spec is None else maker.edited(spec, schema)
            if changed == spec:
                continue
            git = named(
                f"{crd['spec']['group']}/{version}", crd["spec"]["names"]["kind"], name, namespace, spec=changed
            )
            edit = Edit(renamed(git, own_name), live and renamed(live, own_name))
            try:
                live, spec = self.cluster.apply(git, MANAGER), changed
            except Refused as refusal:
                edit.refusal, edit.is_by_rule = str(refusal), any(it in str(refusal) for it in messages)
            world.edits.append(edit)
        return world


def stored_schema(crd: Json) -> tuple[str, Json]:
    version = next(it for it in crd["spec"]["versions"] if it["storage"])
    return version["name"], version["schema"]["openAPIV3Schema"]


def renamed(obj: Json, name: str) -> Json:
    obj = copy.deepcopy(obj)
    obj["metadata"]["name"] = name
    return obj
