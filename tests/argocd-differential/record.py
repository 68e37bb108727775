"""Plays stories on a real Argo CD, many at once, each with a namespace and a project of its own."""

import concurrent.futures
import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import manifests as m
from cluster import Cluster, Refused
from generate import SETTINGS
from story import OWN_SERVER, Case, Json, Revision, Story, append

#: For the programs of .ci/with-argocd.
ENVIRONMENT = {
    "ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH": "true",
    "ARGOCD_APPLICATION_CONTROLLER_OPERATION_PROCESSORS": "48",
    "ARGOCD_REPO_ERROR_GRACE_PERIOD_SECONDS": "0",
    "ARGOCD_APPLICATION_CONTROLLER_LOGLEVEL": "warn",
    "ARGOCD_REPO_SERVER_LOGLEVEL": "warn",
    "GOGC": "300",
}
HOME = "argocd"
REFRESH = "argocd.argoproj.io/refresh"
STORIES_AT_ONCE = 40
#: A sync is stuck when neither its message nor any of its objects changes for this long.
STUCK_SECONDS = 20
#: It is also stuck when it keeps repeating a step.
LONGEST_SYNC_SECONDS = 150
CATCH_UP_SECONDS = 6
STORIES_PER_REPOSITORY = 10


def wait_for(what: str, is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.7)


def versions(objects: list[Json]) -> list[str]:
    return [obj["metadata"]["resourceVersion"] for obj in objects]


def verdict(application: Json) -> Json:
    return [application["status"].get(part) for part in ("sync", "health", "resources")]


def is_held(obj: Json) -> bool:
    """Whether it is being deleted, and waits for more than the garbage collector."""
    finalizers = set(obj["metadata"].get("finalizers", [])) - {"foregroundDeletion"}
    return "deletionTimestamp" in obj["metadata"] and bool(finalizers)


def is_rolling_out(obj: Json) -> bool:
    """Whether a controller has yet to finish with a workload whose Pods work."""
    spec, status = obj.get("spec", {}), obj.get("status", {})
    if obj["kind"] == "Job":
        return not any(it["type"] in ("Complete", "Failed") for it in status.get("conditions", []))
    if obj["kind"] not in ("Deployment", "StatefulSet") or "deletionTimestamp" in obj["metadata"]:
        return False
    counts = {status.get(count, 0) for count in ("replicas", "updatedReplicas", "availableReplicas")}
    can_finish = "broken" not in json.dumps(spec) and not spec.get("paused")
    is_observed = status.get("observedGeneration") == obj["metadata"]["generation"]
    return not is_observed or (can_finish and counts != {spec["replicas"]})


class Player:
    """Plays one story."""

    def __init__(self, cluster: Cluster, story: Story, source: Json) -> None:
        self.cluster, self.story, self.source, self.name = cluster, story, source, story.name

    def play(self) -> Case:
        story, cluster = self.story, self.cluster
        if story.has_namespace:
            cluster.create(m.manifest("Namespace", self.name), "")
        cluster.create(m.manifest("AppProject", self.name, spec=(story.before or story.after).project), HOME)
        if story.before:
            cluster.create(m.manifest("Application", self.name, spec=self.spec(story.before, "before")), HOME)
            self.sync(story.before)
            self.settle()
            self.edit_by_hand()
            self.set_spec("AppProject", story.after.project)
            self.set_spec("Application", self.spec(story.after, "after"))
        else:
            cluster.create(m.manifest("Application", self.name, spec=self.spec(story.after, "after")), HOME)
        live, application = self.observe()
        shared = [("ConfigMap", "argocd-cm"), ("AppProject", "default"), ("AppProject", self.name)]
        shared += [("Secret", "own-cluster"), ("Namespace", "kube-system")]
        shared += [("CustomResourceDefinition", f"widgets.{m.CUSTOM_GROUP}")]
        live += [application, *(cluster.find(kind, HOME, name) for kind, name in shared)]
        phase, message = self.sync(story.after)
        live_after, application_after = self.observe()
        cluster.delete("Application", HOME, self.name)
        definition = m.manifest("Application", self.name, spec=self.spec(story.after, "after"))
        before = (story.after.manifests, definition, live, application["status"])
        return Case(self.name, story.steps, *before, phase, message, live_after, application_after["status"])

    def spec(self, revision: Revision, folder: str) -> Json:
        return {**revision.spec, "source": {**self.source, "path": f"{self.name}/{folder}"}}

    def set_spec(self, kind: str, spec: Json) -> None:
        self.cluster.patch(kind, HOME, self.name, [{"op": "replace", "path": "/spec", "value": spec}])

    def edit_by_hand(self) -> None:
        for edit in self.story.hand_edits:
            # The first sync may have failed, or an earlier edit deleted the object.
            with contextlib.suppress(Refused):
                if edit.patch is None:
                    self.cluster.delete(edit.kind, self.name, edit.name)
                else:
                    self.cluster.patch(edit.kind, self.name, edit.name, edit.patch, edit.manager)

    def application(self) -> Json:
        return self.cluster.find("Application", HOME, self.name)

    def dump(self) -> list[Json]:
        revisions = filter(None, [self.story.before, self.story.after])
        used = {"Namespace"} | {obj["kind"] for revision in revisions for obj in revision.manifests}
        used |= {"PersistentVolumeClaim"} if "StatefulSet" in used else set()
        named = [self.cluster.find(kind, "", self.name) for kind in m.CLUSTER_KINDS if kind in used]
        listed = [obj for kind in m.KINDS if kind in used for obj in self.cluster.all_of(kind, self.name)]
        return [*filter(None, named), *listed]

    def refresh(self) -> None:
        self.cluster.patch("Application", HOME, self.name, {"metadata": {"annotations": {REFRESH: "normal"}}})
        wait_for("a refresh", lambda: REFRESH not in self.application()["metadata"].get("annotations", {}))

    def settle(self) -> list[Json]:
        """The dump, once the controllers have left it alone for a moment. A rollout that never ends is given up."""
        earlier, deadline = None, time.monotonic() + 2 * STUCK_SECONDS
        while True:
            dump = self.dump()
            if versions(dump) == earlier and (time.monotonic() > deadline or not any(map(is_rolling_out, dump))):
                return dump
            earlier = versions(dump)
            time.sleep(1.5)

    def observe(self) -> tuple[list[Json], Json]:
        """A dump, and the Application with Argo CD's verdict on exactly that state."""
        for _ in range(10):
            dump = self.settle()
            self.refresh()
            refreshed = self.application()
            # Argo CD's cache may lag behind the server. It corrects its verdict by itself as it catches up.
            time.sleep(CATCH_UP_SECONDS)
            application = self.application()
            if versions(self.dump()) == versions(dump) and verdict(application) == verdict(refreshed):
                return dump, application
        raise TimeoutError("its objects keep changing")

    def sync(self, revision: Revision) -> tuple[str, str]:
        """Asks for a sync as Argo CD's API server does."""
        request = {"prune": True, "syncOptions": revision.spec["syncPolicy"]["syncOptions"]}
        operation = {"initiatedBy": {"username": "test"}, "sync": {**request, "syncStrategy": {"hook": {}}}}
        self.cluster.patch("Application", HOME, self.name, {"operation": operation, "status": {"operationState": None}})
        last_seen: tuple[str, list[str]] | None = None
        since, deadline = time.monotonic(), time.monotonic() + LONGEST_SYNC_SECONDS
        while True:
            time.sleep(1)
            state = self.application().get("status", {}).get("operationState", {})
            phase, message = state.get("phase"), state.get("message", "")
            if phase in ("Succeeded", "Failed", "Error"):
                return "Succeeded" if phase == "Succeeded" else "Failed", message
            if time.monotonic() > deadline:
                return self.terminate("stuck", message)
            if last_seen is None or message != last_seen[0]:
                last_seen, since = (message, []), time.monotonic()
            elif time.monotonic() - since > STUCK_SECONDS / 2:
                dump = self.dump()
                seen = (message, ["", *versions(dump)])
                is_only_slow = "deletion of" in message and not any(map(is_held, dump))
                if seen == last_seen and message.startswith("waiting for") and not is_only_slow:
                    return self.terminate("stuck", message)
                # Argo CD's API server refuses to start such a sync. The controller alone holds it back.
                if seen == last_seen and "blocked by sync window" in message:
                    return self.terminate("Failed", message)
                self.refresh()
                last_seen, since = seen, time.monotonic()

    def terminate(self, phase: str, message: str) -> tuple[str, str]:
        """Drops the operation without running anything more of it."""
        ended = {"operation": None, "status": {"operationState": {"phase": "Failed"}}}
        self.cluster.patch("Application", HOME, self.name, ended)
        return phase, message


def publish(name: str, stories: list[Story]) -> Json:
    """Commits both revisions of the stories as folders of one repository, and returns the source that names it."""
    root = Path(os.environ["REPOS"], name)
    for story in stories:
        for folder, revision in (("before", story.before), ("after", story.after)):
            write_manifests(root / story.name / folder, revision.manifests if revision else [])
    git = ["git", "-C", str(root), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "--quiet", "--initial-branch=main"], ["add", "."], ["commit", "--quiet", "--message=all"]):
        subprocess.run([*git, *command], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    return {"repoURL": f"git://127.0.0.1/{name}", "targetRevision": commit}


def write_manifests(folder: Path, manifests: list[Json]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "all.yaml").write_text("".join(f"---\n{json.dumps(obj)}\n" for obj in manifests) or "# empty\n")


def define_widgets(cluster: Cluster) -> None:
    """A prune waits for the garbage collector, which takes a while to learn of a new kind."""
    cluster.create(m.widget_definition(), "")
    subprocess.run(["kubectl", "wait", "--for=condition=Established", "crd", "--all"], check=True, capture_output=True)
    cluster.create(m.widget(), "default")
    cluster.delete("Widget", "default", "one", "Foreground")
    wait_for("the garbage collector", lambda: not cluster.all_of("Widget", "default"))


def record(stories: list[Story], path: Path) -> None:
    cluster = Cluster()
    define_widgets(cluster)
    # Only a dump with a cluster Secret shows that a destination is unknown.
    secret = m.manifest(
        "Secret", "own-cluster", stringData={"name": "in-cluster", "server": OWN_SERVER, "config": "{}"}
    )
    secret["metadata"]["labels"] = {"argocd.argoproj.io/secret-type": "cluster"}
    cluster.create(secret, HOME)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    for number, settings in enumerate(SETTINGS):
        cluster.patch("ConfigMap", HOME, "argocd-cm", [{"op": "add", "path": "/data", "value": settings}])
        own, players = stories[number :: len(SETTINGS)], list[Player]()
        for start in range(0, len(own), STORIES_PER_REPOSITORY):
            batch = own[start : start + STORIES_PER_REPOSITORY]
            source = publish(f"round-{number}-{start}", batch)
            players += [Player(cluster, story, source) for story in batch]
        # Argo CD reads the cluster anew after a change of its settings.
        time.sleep(2 * CATCH_UP_SECONDS)
        with concurrent.futures.ThreadPoolExecutor(STORIES_AT_ONCE) as pool:
            names = {pool.submit(player.play): player.name for player in players}
            for future in concurrent.futures.as_completed(names):
                try:
                    append(path, future.result())
                except (Refused, OSError) as error:
                    print(f"{names[future]} was not recorded: {error}", file=sys.stderr)
