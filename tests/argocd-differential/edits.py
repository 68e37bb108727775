"""For each kind: what a commit changes, what someone edits by hand, and what a rule ignores."""

from collections.abc import Iterator

from manifests import RBAC, encoded
from story import Json

POD = "/spec/template/spec"
MAIN = f"{POD}/containers/0"
WRITER = {"apiGroups": [""], "resources": ["pods"], "verbs": ["delete"]}

#: By name, the pointer that a commit sets and its new value. None removes it, and an index past the end appends.
Commits = dict[str, tuple[str, Json]]

_ANY_COMMITS: Commits = {
    "add-label": ("/metadata/labels/stage", "beta"),
    "drop-label": ("/metadata/labels/team", None),
}
_WORKLOAD_COMMITS: Commits = {
    "image": (f"{MAIN}/image", "shop/web:2"),
    "scale": ("/spec/replicas", 3),
    "drop-replicas": ("/spec/replicas", None),
    "add-env": (f"{MAIN}/env/9", {"name": "C", "value": "3"}),
    "drop-env": (f"{MAIN}/env/1", None),
    "args": (f"{MAIN}/args/9", "--fast"),
    "toleration": (f"{POD}/tolerations/1/key", "tpu"),
    "drop-resources": (f"{MAIN}/resources", None),
    "zero-value": (f"{POD}/hostNetwork", False),
    "unknown-field": (f"{MAIN}/imagePullPolici", "Always"),
    "immutable": ("/spec/selector/matchLabels", {}),
}
_ROLE_COMMITS: Commits = {"add-rule": ("/rules/9", WRITER), "drop-verb": ("/rules/0/verbs/1", None)}
_COMMITS: dict[str, Commits] = {
    "ConfigMap": {
        "value": ("/data/a", "9"),
        "other-value": ("/data/c", "9"),
        "add-key": ("/data/d", "4"),
        "drop-key": ("/data/b", None),
        "unknown-field": ("/imutable", True),
        "number": ("/data/n", 5),
    },
    "Secret": {
        "plain-value": ("/stringData/a", "nine"),
        "drop-plain-key": ("/stringData/b", None),
        "drop-key": ("/data/b", None),
        "add-key": ("/data/d", encoded("four")),
        "immutable": ("/type", "example.com/other"),
    },
    "Service": {
        "port": ("/spec/ports/0/port", 81),
        "add-port": ("/spec/ports/9", {"name": "admin", "port": 9000}),
        "node-port": ("/spec/type", "NodePort"),
        "immutable": ("/spec/clusterIP", "None"),
        "invalid": ("/spec/ports/0/port", 70000),
    },
    "PersistentVolumeClaim": {"immutable": ("/spec/accessModes/0", "ReadWriteMany")},
    "Deployment": _WORKLOAD_COMMITS | {"broken": (f"{MAIN}/image", "shop/broken:1"), "pause": ("/spec/paused", True)},
    "StatefulSet": _WORKLOAD_COMMITS | {"immutable": ("/spec/serviceName", "other")},
    "Job": {"image": (f"{MAIN}/image", "shop/job:2"), "deadline": ("/spec/activeDeadlineSeconds", 9000)},
    "Role": _ROLE_COMMITS,
    "ClusterRole": _ROLE_COMMITS,
    "RoleBinding": {"role": ("/roleRef/name", "writer"), "subject": ("/subjects/0/name", "admins")},
    "Widget": {
        "size": ("/spec/size", 2),
        "drop-color": ("/spec/color", None),
        "part-note": ("/spec/parts/1/note", "spare"),
        "add-part": ("/spec/parts/9", {"name": "z"}),
        "add-member": ("/spec/members/9", {"name": "n"}),
        "unknown-field": ("/spec/colour", "blue"),
        "invalid": ("/spec/size", -1),
    },
}


def _pod(**fields: Json) -> Json:
    return {"spec": {"template": {"spec": fields}}}


_ANY_EDITS: dict[str, Json] = {
    "add-label": {"metadata": {"labels": {"owner": "ops"}}},
    "change-label": {"metadata": {"labels": {"team": "other"}}},
    "add-annotation": {"metadata": {"annotations": {"example.com/note": "checked"}}},
}
_WORKLOAD_EDITS: dict[str, Json] = {
    "scale": {"spec": {"replicas": 4}},
    "image": _pod(containers=[{"name": "main", "image": "shop/web:hotfix"}]),
    "add-env": _pod(containers=[{"name": "main", "env": [{"name": "DEBUG", "value": "1"}]}]),
    "change-env": _pod(containers=[{"name": "main", "env": [{"name": "A", "value": "7"}]}]),
    "args": _pod(containers=[{"name": "main", "args": ["--port=90", "--quiet"]}]),
    "toleration": _pod(tolerations=[{"key": "spot", "value": "no"}, {"key": "gpu", "operator": "Exists"}]),
}
_ROLE_EDITS: dict[str, Json] = {"rules": {"rules": [WRITER]}}
_EDITS: dict[str, dict[str, Json]] = {
    "ConfigMap": {"value": {"data": {"a": "7"}}, "add-key": {"data": {"x": "7"}}, "drop-key": {"data": {"c": None}}},
    "Secret": {"value": {"data": {"a": encoded("seven")}}, "add-key": {"data": {"x": encoded("seven")}}},
    "Service": {"node-port": {"spec": {"type": "NodePort"}}, "selector": {"spec": {"selector": {"app": "old"}}}},
    "Deployment": _WORKLOAD_EDITS | {"broken": _pod(containers=[{"name": "main", "image": "shop/broken:2"}])},
    "StatefulSet": _WORKLOAD_EDITS,
    "Role": _ROLE_EDITS,
    "ClusterRole": _ROLE_EDITS,
    "RoleBinding": {"subject": {"subjects": [{"apiGroup": RBAC, "kind": "User", "name": "guest"}]}},
    "Widget": {
        "size": {"spec": {"size": 7}},
        "part-image": {"spec": {"parts": [{"name": "x", "image": "x:7"}, {"name": "y", "image": "y:1"}]}},
        "part-weight": {"spec": {"parts": [{"name": "x", "image": "x:1", "weight": 7}, {"name": "y", "image": "y:1"}]}},
        "add-member": {"spec": {"members": [{"name": "m"}, {"name": "guest"}]}},
    },
}

_WORKLOAD_RULES = [
    "/spec/replicas",
    f"{MAIN}/image",
    f"{MAIN}/args/0",
    f"{POD}/containers/-1/image",
    f"{POD}/tolerations/0/value",
    '.spec.template.spec.containers[].env[] | select(.name == "A")',
    ".spec.template.spec.containers[].image",
]
_RULES = {
    "ConfigMap": ["/data/a", "/data", ".data.b", "data/a"],
    "Secret": ["/data", "/data/a", "/stringData"],
    "Service": ["/spec/type", "/spec/selector"],
    "Deployment": _WORKLOAD_RULES,
    "StatefulSet": [*_WORKLOAD_RULES, ".spec.volumeClaimTemplates[] | (.apiVersion, .kind)"],
    "Role": ["/rules"],
    "ClusterRole": ["/rules"],
    "RoleBinding": ["/subjects"],
    "Widget": ["/spec/size", "/spec/parts/0/image", ".spec.parts[].weight", "/spec/members"],
}


def commits(kind: str) -> Commits:
    return _ANY_COMMITS | _COMMITS[kind]


def hand_edits(kind: str) -> dict[str, Json]:
    return _ANY_EDITS | _EDITS.get(kind, {})


def rules(kind: str) -> Iterator[Json]:
    for text in [*_RULES.get(kind, []), "/metadata/labels/team"]:
        yield {"jqPathExpressions" if text.startswith(".") else "jsonPointers": [text]}
    yield {"managedFieldsManagers": ["tuner"]}


def put(obj: Json, pointer: str, value: Json) -> None:
    """Does nothing where a list on the way, or what is to be removed, is not there."""
    *parents, last = pointer.split("/")[1:]
    for token in parents:
        if isinstance(obj, list):
            obj = obj[int(token)]
        elif token in obj or (value is not None and not last.isdigit()):
            obj = obj.setdefault(token, {})
        else:
            return
    if isinstance(obj, list):
        obj[int(last) : int(last) + 1] = [] if value is None else [value]
    elif value is None:
        obj.pop(last, None)
    else:
        obj[last] = value
