"""The objects that stories are made of."""

import base64

from story import Json

RBAC = "rbac.authorization.k8s.io"
CUSTOM_GROUP = "example.com"
HOOK = "argocd.argoproj.io/hook"
DELETE_POLICY = "argocd.argoproj.io/hook-delete-policy"
OPTIONS = "argocd.argoproj.io/sync-options"
COMPARE_OPTIONS = "argocd.argoproj.io/compare-options"
WAVE = "argocd.argoproj.io/sync-wave"

#: The API version and plural of each kind that is dumped.
KINDS = {
    "ConfigMap": ("v1", "configmaps"),
    "Secret": ("v1", "secrets"),
    "Service": ("v1", "services"),
    "PersistentVolumeClaim": ("v1", "persistentvolumeclaims"),
    "Deployment": ("apps/v1", "deployments"),
    "StatefulSet": ("apps/v1", "statefulsets"),
    "Job": ("batch/v1", "jobs"),
    "Role": (f"{RBAC}/v1", "roles"),
    "RoleBinding": (f"{RBAC}/v1", "rolebindings"),
    "Widget": (f"{CUSTOM_GROUP}/v1", "widgets"),
}
CLUSTER_KINDS = {"Namespace": ("v1", "namespaces"), "ClusterRole": (f"{RBAC}/v1", "clusterroles")}
OTHER_KINDS = {
    "Application": ("argoproj.io/v1alpha1", "applications"),
    "AppProject": ("argoproj.io/v1alpha1", "appprojects"),
    "CustomResourceDefinition": ("apiextensions.k8s.io/v1", "customresourcedefinitions"),
}
ALL_KINDS = KINDS | CLUSTER_KINDS | OTHER_KINDS


def manifest(kind: str, name: str, /, **fields: Json) -> Json:
    return {"apiVersion": ALL_KINDS[kind][0], "kind": kind, "metadata": {"name": name}, **fields}


def group_of(kind: str) -> str:
    return ALL_KINDS[kind][0].rpartition("/")[0]


def annotate(obj: Json, key: str, value: str) -> None:
    obj["metadata"].setdefault("annotations", {})[key] = value


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def config_map(name: str = "conf") -> Json:
    return manifest("ConfigMap", name, data={"a": "1", "b": "2", "c": "3"})


def plain_secret() -> Json:
    return manifest("Secret", "creds", stringData={"a": "one", "b": "two"})


def encoded_secret() -> Json:
    return manifest("Secret", "creds", data={"a": encoded("one"), "b": encoded("two")})


def service() -> Json:
    return manifest("Service", "web", spec={"selector": {"app": "web"}, "ports": [{"name": "http", "port": 80}]})


def claim() -> Json:
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return manifest("PersistentVolumeClaim", "data", spec=spec)


def workload_spec(app: str) -> Json:
    container = {
        "name": "main",
        "image": "shop/web:1",
        "args": ["--port=80", "--quiet"],
        "env": [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}],
        "resources": {"limits": {"cpu": "0.5"}},
    }
    tolerations = [{"key": "spot", "operator": "Equal", "value": "yes"}, {"key": "gpu", "operator": "Exists"}]
    template = {"metadata": {"labels": {"app": app}}, "spec": {"containers": [container], "tolerations": tolerations}}
    return {"replicas": 2, "selector": {"matchLabels": {"app": app}}, "template": template}


def deployment() -> Json:
    return manifest("Deployment", "web", spec=workload_spec("web"))


def stateful_set() -> Json:
    templates = [{"metadata": {"name": "store"}, "spec": claim()["spec"]}]
    spec = {**workload_spec("db"), "replicas": 1, "serviceName": "db", "volumeClaimTemplates": templates}
    return manifest("StatefulSet", "db", spec=spec)


def job(name: str = "migrate") -> Json:
    pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": "shop/job:1"}]}
    return manifest("Job", name, spec={"backoffLimit": 0, "template": {"spec": pod}})


def role(kind: str = "Role", name: str = "reader") -> Json:
    return manifest(kind, name, rules=[{"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list"]}])


def role_binding() -> Json:
    subjects = [{"apiGroup": RBAC, "kind": "Group", "name": "staff"}]
    role_ref = {"apiGroup": RBAC, "kind": "Role", "name": "reader"}
    return manifest("RoleBinding", "readers", subjects=subjects, roleRef=role_ref)


def widget() -> Json:
    parts = [{"name": "x", "image": "x:1"}, {"name": "y", "image": "y:1"}]
    return manifest("Widget", "one", spec={"size": 1, "color": "red", "parts": parts, "members": [{"name": "m"}]})


def widget_definition() -> Json:
    """`parts` is an atomic list whose items have a default, and `members` is a keyed list."""
    text = {"type": "string"}
    fields = {"name": text, "image": text, "note": text, "weight": {"type": "integer", "default": 1}}
    items = {"type": "array", "items": {"type": "object", "required": ["name"], "properties": fields}}
    keyed = {**items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
    properties = {"size": {"type": "integer", "minimum": 0}, "color": text, "parts": items, "members": keyed}
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    names = {"kind": "Widget", "plural": "widgets"}
    spec = {"group": CUSTOM_GROUP, "names": names, "scope": "Namespaced", "versions": [version]}
    return manifest("CustomResourceDefinition", f"widgets.{CUSTOM_GROUP}", spec=spec)
