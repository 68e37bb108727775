"""The throwaway API server of `.ci/with-apiserver`, and the etcd behind it."""

import base64
import http.client
import json
import os
import ssl
import sys
from pathlib import Path
from urllib.parse import urlsplit

from model import Json

ETCD = "127.0.0.1:2379"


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

    def store(self, key: str, value: Json) -> None:
        """Writes an object straight into etcd, where no validation sees it."""
        self._etcd_call("put", key=key, value=json.dumps(value))

    def erase(self, key: str) -> None:
        self._etcd_call("deleterange", key=key)

    def _etcd_call(self, method: str, **arguments: str) -> None:
        body = {name: base64.b64encode(text.encode()).decode() for name, text in arguments.items()}
        self._etcd.request("POST", f"/v3/kv/{method}", json.dumps(body).encode())
        answer(self._etcd, method)


def answer(connection: http.client.HTTPConnection, request: str) -> Json:
    response = connection.getresponse()
    body = response.read()
    if response.status != http.client.OK:
        raise RuntimeError(f"{request}: {response.status} {body.decode()}")
    return json.loads(body)
