"""Writes the status that a kubelet would, so that workloads get a health on a cluster with no nodes.

A Pod that restarts becomes ready, and one that does not succeeds. With "broken" in an image, they crash and fail.
A Pod that names another scheduler is left alone. .ci/with-argocd runs it.
"""

import contextlib
import datetime
import json
import ssl
import subprocess
import urllib.error
import urllib.request
from typing import Any

Json = dict[str, Any]


def container_state(is_service: bool, works: bool, now: str) -> Json:
    if not is_service:
        return {"terminated": {"exitCode": 0 if works else 1, "startedAt": now, "finishedAt": now}}
    return {"running": {"startedAt": now}} if works else {"waiting": {"reason": "CrashLoopBackOff"}}


def pod_status(pod: Json) -> Json:
    containers = pod["spec"]["containers"]
    is_service = pod["spec"]["restartPolicy"] == "Always"
    works = all("broken" not in container["image"] for container in containers)
    now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    common = {"state": container_state(is_service, works, now), "ready": is_service and works, "restartCount": 0}
    return {
        "phase": "Running" if is_service else "Succeeded" if works else "Failed",
        "conditions": [{"type": "Ready", "status": "True" if common["ready"] else "False", "lastTransitionTime": now}],
        "containerStatuses": [{"name": it["name"], "image": it["image"], "imageID": "", **common} for it in containers],
        "startTime": now,
    }


def main() -> None:
    config = json.loads(subprocess.check_output(["kubectl", "config", "view", "--raw", "--minify", "--output=json"]))
    cluster = config["clusters"][0]["cluster"]
    trust = ssl.create_default_context(cafile=cluster["certificate-authority"])
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust))
    opener.addheaders = [("Authorization", f"Bearer {config['users'][0]['user']['token']}"), ("User-Agent", "kubelet")]
    api = f"{cluster['server']}/api/v1"
    # The server ends a watch after a while.
    while True:
        for event in map(json.loads, opener.open(f"{api}/pods?watch=true&fieldSelector=status.phase%3DPending")):
            if event["type"] != "ADDED" or event["object"]["spec"]["schedulerName"] != "default-scheduler":
                continue
            pod = event["object"]
            request = urllib.request.Request(
                f"{api}/namespaces/{pod['metadata']['namespace']}/pods/{pod['metadata']['name']}/status",
                json.dumps({"status": pod_status(pod)}).encode(),
                {"Content-Type": "application/merge-patch+json"},
                method="PATCH",
            )
            # The Pod may be gone already.
            with contextlib.suppress(urllib.error.HTTPError):
                opener.open(request).close()


main()
