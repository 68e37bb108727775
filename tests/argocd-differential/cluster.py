"""The throwaway API server of .ci/with-argocd."""

import contextlib
import http.client
import json
import ssl
import subprocess
import threading
import time
import urllib.parse

from manifests import ALL_KINDS, CLUSTER_KINDS, CUSTOM_GROUP
from story import Json

CLUSTER_SCOPED = {*CLUSTER_KINDS, "CustomResourceDefinition"}
#: The server hangs up on a connection that is idle for long.
IDLE_SECONDS = 30


class Refused(Exception):
    """The server's words for a request that it did not carry out."""


class Cluster:
    """Each thread has a connection of its own."""

    def __init__(self) -> None:
        config = json.loads(subprocess.check_output(["kubectl", "config", "view", "--raw", "--output=json"]))
        cluster = config["clusters"][0]["cluster"]
        self._host = urllib.parse.urlsplit(cluster["server"]).netloc
        self._trust = ssl.create_default_context(cafile=cluster["certificate-authority"])
        self._token: str = config["users"][0]["user"]["token"]
        self._local = threading.local()

    def find(self, kind: str, namespace: str, name: str) -> Json:
        with contextlib.suppress(Refused):
            return self._request("GET", f"{_collection(kind, namespace)}/{name}")
        return None

    def all_of(self, kind: str, namespace: str) -> list[Json]:
        items = self._request("GET", _collection(kind, namespace))["items"]
        return [{"apiVersion": ALL_KINDS[kind][0], "kind": kind, **item} for item in items]

    def create(self, obj: Json, namespace: str) -> None:
        self._request("POST", _collection(obj["kind"], namespace), obj)

    def patch(self, kind: str, namespace: str, name: str, patch: Json, manager: str = "test") -> None:
        """A list is a JSON patch, and a map is a merge patch that is strategic where the kind allows it."""
        is_custom = ALL_KINDS[kind][0].startswith((CUSTOM_GROUP, "argoproj.io"))
        style = "json" if isinstance(patch, list) else "merge" if is_custom else "strategic-merge"
        path = f"{_collection(kind, namespace)}/{name}?fieldManager={manager}"
        self._request("PATCH", path, patch, f"application/{style}-patch+json")

    def delete(self, kind: str, namespace: str, name: str, propagation: str = "Background") -> None:
        self._request("DELETE", f"{_collection(kind, namespace)}/{name}?propagationPolicy={propagation}")

    def _request(self, method: str, path: str, body: Json = None, media: str = "application/json") -> Json:
        if time.monotonic() > getattr(self._local, "usable_until", 0):
            self._local.connection = http.client.HTTPSConnection(self._host, context=self._trust)
        self._local.usable_until = time.monotonic() + IDLE_SECONDS
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": media}
        self._local.connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = self._local.connection.getresponse()
        text = response.read().decode()
        if response.status >= 400:
            raise Refused(text)
        return json.loads(text)


def _collection(kind: str, namespace: str) -> str:
    api_version, plural = ALL_KINDS[kind]
    root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
    return f"{root}/{plural}" if kind in CLUSTER_SCOPED else f"{root}/namespaces/{namespace}/{plural}"
