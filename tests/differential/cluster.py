"""The throwaway API server of .ci/with-apiserver, reached directly and through kubectl."""

import http.client
import json
import os
import re
import ssl
import subprocess
import tempfile
import time
import urllib.parse
from pathlib import Path

from case import MANAGER, Json, Mode

#: The server hangs up on a connection that is idle for 90 s, as one can be while kubectl runs.
IDLE_SECONDS = 30


class Refused(Exception):
    """The server's words for a request that it did not carry out."""


def read_yaml(*paths: Path) -> list[Json]:
    lines = subprocess.check_output(["yq", "--output-format=json", "--indent=0", *paths], text=True)
    return [json.loads(line) for line in lines.splitlines()]


class Cluster:
    def __init__(self) -> None:
        config = json.loads(Path(os.environ["KUBECONFIG"]).read_text())
        cluster = config["clusters"][0]["cluster"]
        trust = ssl.create_default_context(cafile=cluster["certificate-authority"])
        self._connection = http.client.HTTPSConnection(urllib.parse.urlsplit(cluster["server"]).netloc, context=trust)
        self._token: str = config["users"][0]["user"]["token"]
        self._last_used = time.monotonic()
        self._resources: dict[str, dict[str, str]] = {}

    def request(self, method: str, path: str, body: Json = None, media: str = "application/json") -> Json:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": media, "Accept": "application/json"}
        if time.monotonic() - self._last_used > IDLE_SECONDS:
            self._connection.close()
        self._last_used = time.monotonic()
        self._connection.request(method, path, None if body is None else json.dumps(body), headers)
        try:
            response = self._connection.getresponse()
        except http.client.RemoteDisconnected:
            # The server's validation panics on a few odd objects. The next request opens a new connection.
            raise Refused("the server closed the connection") from None
        text = response.read().decode()
        if response.status >= 400:
            raise Refused(json.loads(text)["message"] if text.startswith("{") else text)
        return json.loads(text)

    def get(self, obj: Json) -> Json:
        return self.request("GET", self._path(obj))

    def create(self, obj: Json, manager: str, dry_run: bool = False) -> Json:
        query = f"?fieldManager={manager}&fieldValidation=Strict{'&dryRun=All' if dry_run else ''}"
        return self.request("POST", self._collection(obj) + query, obj)

    def replace(self, obj: Json, manager: str) -> Json:
        return self.request("PUT", f"{self._path(obj)}?fieldManager={manager}", obj)

    def set_status(self, obj: Json, status: Json) -> Json:
        path = f"{self._path(obj)}/status?fieldManager=kube-controller-manager"
        return self.request("PATCH", path, {"status": status}, "application/merge-patch+json")

    def apply(self, obj: Json, manager: str, dry_run: bool = False) -> Json:
        path = f"{self._path(obj)}?fieldManager={manager}&force=true&fieldValidation=Strict"
        path += "&dryRun=All" if dry_run else ""
        return self.request("PATCH", path, obj, "application/apply-patch+yaml")

    def delete(self, obj: Json) -> None:
        self.request("DELETE", self._path(obj))

    def _collection(self, obj: Json) -> str:
        root = f"/{api_path(obj['apiVersion'])}"
        if root not in self._resources:
            listed = self.request("GET", root)["resources"]
            self._resources[root] = {each["kind"]: each["name"] for each in listed if "/" not in each["name"]}
        namespace = obj["metadata"].get("namespace")
        return root + (f"/namespaces/{namespace}" if namespace else "") + f"/{self._resources[root][obj['kind']]}"

    def _path(self, obj: Json) -> str:
        return f"{self._collection(obj)}/{urllib.parse.quote(obj['metadata']['name'])}"


def api_path(api_version: str) -> str:
    return f"apis/{api_version}" if "/" in api_version else f"api/{api_version}"


def kubectl_apply(objects: list[Json], mode: Mode) -> dict[str, str]:
    """Applies objects with distinct names in one run of kubectl. Returns, by name, why some were refused."""
    if not objects:
        return {}
    names = [obj["metadata"]["name"] for obj in objects]
    flags = ["--server-side", "--force-conflicts"] if mode == "server" else []
    with tempfile.TemporaryDirectory() as folder:
        for name, obj in zip(names, objects, strict=True):
            Path(folder, f"{name}.json").write_text(json.dumps(obj))
        command = ["kubectl", "apply", f"--field-manager={MANAGER}", "--output=name", f"--filename={folder}", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "goroutine " in done.stderr and len(objects) > 1:
        # kubectl panics on some malformed patches, and then says nothing of the objects before or after.
        return {name: why for obj in objects for name, why in kubectl_apply([obj], mode).items()}
    applied = {line.split("/", 1)[1] for line in done.stdout.splitlines()}
    errors = re.split(r"^(?=Error from server|error|unable to|Warning|warning)", done.stderr, flags=re.MULTILINE)
    errors = [error.strip() for error in errors if not error.lower().startswith("warning")]
    return {
        name: next((error for error in errors if name in error), "kubectl gave a reason that names no object")
        for name in names
        if name not in applied
    }
