"""Seeded random stories."""

import copy
import random

import edits
import manifests as m
from story import OWN_SERVER, HandEdit, Json, Revision, Story

#: What argocd-cm holds. It is shared by all Applications, so stories are recorded in one round for each.
SETTINGS: list[dict[str, str]] = [
    {},
    {"application.resourceTrackingMethod": "label"},
    {
        "application.resourceTrackingMethod": "annotation+label",
        "resource.customizations.ignoreDifferences.apps_Deployment": "managedFieldsManagers: [tuner]",
        "resource.customizations.ignoreDifferences.ConfigMap": "managedFieldsManagers: [tuner]",
        "resource.customizations.ignoreDifferences._Service": "managedFieldsManagers: [tuner]",
        "resource.customizations.ignoreDifferences.example.com_Widget": "jsonPointers: [/spec/color]",
    },
]

#: With the share of Applications that have each.
APPLICATION_OPTIONS = {
    "ServerSideApply=true": 0.3,
    "RespectIgnoreDifferences=true": 0.3,
    "ApplyOutOfSyncOnly=true": 0.12,
    "Replace=true": 0.08,
    "PruneLast=true": 0.1,
    "ClientSideApplyMigration=false": 0.08,
    "FailOnSharedResource=true": 0.15,
    "SkipDryRunOnMissingResource=true": 0.08,
    "Validate=false": 0.05,
}
RESOURCE_OPTIONS = [
    "Replace=true",
    "Force=true",
    "Force=true,Replace=true",
    "ServerSideApply=true",
    "ServerSideApply=false",
    "Prune=false",
    "PruneLast=true",
]
ANYTHING = [{"group": "*", "kind": "*"}]
ALWAYS = {"schedule": "* * * * *", "duration": "1h", "applications": ["*"]}


class Writer:
    """Writes one story."""

    def __init__(self, seed: int, number: int) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.name = f"s{seed}-{number:04}"
        self.steps: list[str] = []
        self.hand_edits: list[HandEdit] = []
        self.before = self.first_revision()
        self.after = copy.deepcopy(self.before)

    def story(self) -> Story:
        steps = {
            self.commit: 30,
            self.edit_by_hand: 24,
            self.remove: 8,
            self.add: 4,
            self.switch_option: 6,
            self.annotate_option: 5,
            self.change_hook: 4,
            self.disturb: 5,
            self.restrict_project: 5,
            self.make_mistake: 3,
        }
        for step in self.random.choices(list(steps), list(steps.values()), k=self.random.randint(1, 4)):
            if self.after.manifests:
                step()
        is_new = self.chance(0.08)
        has_namespace = not is_new or self.chance(0.4)
        if not has_namespace and self.chance(0.6):
            self.after.spec["syncPolicy"]["syncOptions"].append("CreateNamespace=true")
        before, hand_edits = (None, []) if is_new else (self.before, self.hand_edits)
        return Story(self.name, before, self.after, hand_edits, has_namespace, ["new"] * is_new + self.steps)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def first_revision(self) -> Revision:
        kinds = [
            (m.config_map(), 5),
            (self.random.choice([m.plain_secret, m.encoded_secret])(), 3),
            (m.deployment(), 5),
            (m.widget(), 4),
            (m.service(), 2),
            (m.job(), 1.5),
            (m.role_binding(), 1.5),
            (m.role(), 1),
            (m.stateful_set(), 1),
            (m.role("ClusterRole", self.name), 1),
            (m.claim(), 0.5),
        ]
        kinds.sort(key=lambda entry: self.random.expovariate(entry[1]))
        objects = [obj for obj, _ in kinds[: self.random.randint(1, 3)]]
        has_waves = self.chance(0.3)
        for obj in objects:
            obj["metadata"]["labels"] = {"team": "shop"}
            if has_waves:
                m.annotate(obj, m.WAVE, str(self.random.randint(-1, 1)))
            if self.chance(0.12):
                m.annotate(obj, m.OPTIONS, self.random.choice(RESOURCE_OPTIONS))
        rules = [self.rule(obj["kind"]) for obj in objects if self.chance(0.4)]
        options = [option for option, share in APPLICATION_OPTIONS.items() if self.chance(share)]
        spec = {
            "project": self.name,
            "destination": {"server": OWN_SERVER, "namespace": self.name},
            "ignoreDifferences": rules,
            "syncPolicy": {"syncOptions": options},
        }
        destinations = [{"server": "*", "namespace": "*"}]
        project = {"sourceRepos": ["*"], "destinations": destinations, "clusterResourceWhitelist": ANYTHING}
        return Revision(objects + [self.hook() for _ in range(self.chance(0.2))], spec, project)

    def rule(self, kind: str) -> Json:
        return {"group": m.group_of(kind), "kind": kind, **self.random.choice(list(edits.rules(kind)))}

    def hook(self) -> Json:
        hook = self.random.choice([m.job, m.job, m.config_map])("hook")
        m.annotate(hook, m.HOOK, self.random.choice(["PreSync", "PreSync", "Sync", "PostSync", "SyncFail"]))
        if self.chance(0.6):
            m.annotate(hook, m.DELETE_POLICY, self.random.choice(["HookSucceeded", "HookFailed", "BeforeHookCreation"]))
        if self.chance(0.15):
            hook["metadata"]["generateName"] = hook["metadata"].pop("name") + "-"
        return hook

    def pick(self, step: str, revision: Revision) -> Json:
        obj = self.random.choice([obj for obj in revision.manifests if obj["kind"] in m.ALL_KINDS] or [m.config_map()])
        self.steps.append(f"{step} {obj['kind']}")
        return obj

    def variant(self, names: list[str]) -> str:
        name = self.random.choice(names)
        self.steps[-1] += f" {name}"
        return name

    def commit(self) -> None:
        obj = self.pick("commit", self.after)
        commits = edits.commits(obj["kind"])
        edits.put(obj, *copy.deepcopy(commits[self.variant(list(commits))]))

    def edit_by_hand(self) -> None:
        obj = self.pick("edit", self.before)
        patches = edits.hand_edits(obj["kind"])
        self.by_hand(obj, patches[self.variant(list(patches))])

    def by_hand(self, obj: Json, patch: Json) -> None:
        manager = self.random.choice(["kubectl-edit", "tuner"])
        self.hand_edits.append(HandEdit(obj["kind"], obj["metadata"].get("name", "unnamed"), manager, patch))

    def remove(self) -> None:
        obj = self.pick("remove", self.after)
        self.after.manifests = [other for other in self.after.manifests if other is not obj]

    def add(self) -> None:
        self.steps.append("add")
        if all(obj["metadata"].get("name") != "extra" for obj in self.after.manifests):
            self.after.manifests.append(self.random.choice([m.config_map, m.job])("extra"))

    def switch_option(self) -> None:
        self.steps.append("switch")
        options = self.after.spec["syncPolicy"]["syncOptions"]
        option = self.variant(["ServerSideApply=true"] * 5 + list(APPLICATION_OPTIONS))
        options.remove(option) if option in options else options.append(option)

    def annotate_option(self) -> None:
        m.annotate(self.pick("option", self.after), m.OPTIONS, self.variant(RESOURCE_OPTIONS))

    def change_hook(self) -> None:
        obj = self.pick("hook", self.after)
        if not obj["metadata"].get("annotations", {}).pop(m.HOOK, None):
            m.annotate(obj, m.HOOK, self.variant(["PreSync", "PostSync", "Skip"]))

    def disturb(self) -> None:
        obj = self.pick("disturb", self.before)
        other = f"other:{m.group_of(obj['kind'])}/{obj['kind']}:{self.name}/{obj['metadata'].get('name')}"
        label, annotation = "app.kubernetes.io/instance", "argocd.argoproj.io/tracking-id"
        patches = {
            "delete": None,
            "finalizer": {"metadata": {"finalizers": ["example.com/hold"]}},
            "untrack": {"metadata": {"labels": {label: None}, "annotations": {annotation: None}}},
            "share": {"metadata": {"labels": {label: "other"}, "annotations": {annotation: other}}},
            "extraneous": {"metadata": {"annotations": {m.COMPARE_OPTIONS: "IgnoreExtraneous"}}},
        }
        self.by_hand(obj, patches[self.variant(list(patches))])

    def restrict_project(self) -> None:
        kind = self.pick("project", self.after)["kind"]
        listed = [{"group": m.group_of(kind), "kind": kind}]
        everywhere = {"server": "*", "namespace": "*"}
        restrictions: dict[str, Json] = {
            "deny-kind": {"namespaceResourceBlacklist": listed, "clusterResourceBlacklist": listed},
            "only-kind": {"namespaceResourceWhitelist": listed},
            "no-cluster-kinds": {"clusterResourceWhitelist": []},
            "other-repository": {"sourceRepos": ["https://example.com/*"]},
            "own-repository": {"sourceRepos": ["git://127.0.0.1/*", "!https://example.com/**"]},
            "deny-namespace": {"destinations": [everywhere, {"server": "*", "namespace": "!s*"}]},
            "own-namespace": {"destinations": [{"name": "in-cluster", "namespace": "s*"}]},
            "deny-window": {"syncWindows": [{"kind": "deny", **ALWAYS}]},
            "manual-window": {"syncWindows": [{"kind": "deny", "manualSync": True, **ALWAYS}]},
            "allow-window": {"syncWindows": [{"kind": "allow", **ALWAYS}]},
        }
        self.after.project.update(restrictions[self.variant(list(restrictions))])

    def make_mistake(self) -> None:
        self.steps.append("mistake")
        faults: dict[str, Json] = {
            "kind": {"kind": "Configmap"},
            "no-definition": {"apiVersion": "missing.example.com/v1", "kind": "Gadget"},
            "generate-name": {"metadata": {"generateName": "odd-"}},
            "null-label": {"metadata": {"name": "odd", "labels": {"tier": None}}},
            "number-annotation": {"metadata": {"name": "odd", "annotations": {"tier": 1}}},
            "other-namespace": {"metadata": {"name": "odd", "namespace": "nowhere"}},
        }
        specs: dict[str, Json] = {
            "no-project": {"project": "nowhere"},
            "no-namespace": {"destination": {"server": OWN_SERVER}},
            "no-cluster": {"destination": {"name": "nowhere", "namespace": self.name}},
        }
        name = self.variant([*faults, *specs])
        if name in specs:
            self.after.spec.update(specs[name])
        else:
            self.after.manifests.append(m.config_map("odd") | faults[name])


def stories(seed: int, count: int) -> list[Story]:
    return [Writer(seed, number).story() for number in range(count)]
