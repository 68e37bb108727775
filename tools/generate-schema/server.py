"""The throwaway API server of `.ci/with-apiserver`, and the etcd behind it."""

import base64
import http.client
import json
import os
import ssl
import sys
from pathlib import Path
from urllib.parse import urlsplit

from model import Json, Kind, api_path

ETCD = "127.0.0.1:2379"
ATTEMPTS = 100
NAMESPACE = "default"
# The aggregator reads every APIService name as VERSION.GROUP, and stops the server on one without a dot.
NAME = "v1.probe"

# Where etcd holds the kinds that are not under their plural.
STORAGE_NAMES = {
    "apiservices": "apiregistration.k8s.io/apiservices",
    "customresourcedefinitions": "apiextensions.k8s.io/customresourcedefinitions",
    "endpoints": "services/endpoints",
    "ingresses": "ingress",
    "nodes": "minions",
    "replicationcontrollers": "controllers",
    "services": "services/specs",
}


class Server:
    def __init__(self) -> None:
        if "DRIFTCHECK_TEST_CLUSTER" not in os.environ:
            sys.exit("this writes to etcd, so it runs only under .ci/with-apiserver")
        config = json.loads(Path(os.environ["KUBECONFIG"]).read_text())
        cluster = config["clusters"][0]["cluster"]
        context = ssl.create_default_context(cafile=cluster["certificate-authority"])
        self._api = http.client.HTTPSConnection(urlsplit(cluster["server"]).netloc, context=context)
        self._headers = {"Authorization": "Bearer " + config["users"][0]["user"]["token"]}
        self._etcd = http.client.HTTPConnection(ETCD)

    def get(self, path: str) -> Json:
        self._api.request("GET", path, headers=self._headers)
        return answer(self._api, path)

    def decode(self, kind: Kind, content: Json) -> Json:
        """What the server's decoding, defaulting and conversion make of an object.

        The object goes straight into etcd and is read back through the API, so it need not be valid.
        """
        folder = [NAMESPACE] * kind.namespaced
        key = "/".join(["/registry", STORAGE_NAMES.get(kind.plural, kind.plural), *folder, NAME])
        scope = ["namespaces", NAMESPACE] * kind.namespaced
        path = "/".join([api_path(kind.api_version), *scope, kind.plural, NAME])
        for _ in range(ATTEMPTS):
            revision = self._etcd_call("put", key=key, value=json.dumps(complete(kind, content)))["header"]["revision"]
            decoded = self.get(path)
            self._etcd_call("deleterange", key=key)
            # The server's own controllers write to a few kinds, and sometimes get there first.
            if decoded["metadata"].pop("resourceVersion") == revision:
                return decoded
        raise RuntimeError(f"{path} is always rewritten before it can be read")

    def _etcd_call(self, method: str, **arguments: str) -> Json:
        body = {name: base64.b64encode(text.encode()).decode() for name, text in arguments.items()}
        self._etcd.request("POST", f"/v3/kv/{method}", json.dumps(body).encode())
        return answer(self._etcd, method)


def complete(kind: Kind, content: Json) -> Json:
    """`content` with the identity that every probe has."""
    identity = {"name": NAME, "namespace": NAMESPACE} if kind.namespaced else {"name": NAME}
    metadata = content.get("metadata", {}) | identity
    return content | {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata}


def answer(connection: http.client.HTTPConnection, request: str) -> Json:
    response = connection.getresponse()
    body = response.read()
    if response.status != http.client.OK:
        raise RuntimeError(f"{request}: {response.status} {body.decode()}")
    return json.loads(body)
