"""Headless Chromium with one tab, driven through its DevTools protocol on a pipe."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    "--window-size=1280,900",
)
# Chromium reads the protocol from descriptor 3, and answers on 4.
START = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'


class Chromium:
    def __init__(self, profile: Path) -> None:
        # As root it does not start with its sandbox.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = ["sh", "-c", START, "sh", *FLAGS, *sandbox, f"--user-data-dir={profile}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", targetId=tab["targetId"], flatten=True)
        self.call("Page.enable")

    def open(self, page: Path) -> None:
        self.call("Page.navigate", url=page.as_uri())
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")

    def call(self, method: str, **parameters: object) -> Any:
        assert self.process.stdin
        message = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def receive(self) -> Any:
        assert self.process.stdout
        message = bytearray()
        while (byte := self.process.stdout.read(1)) != b"\0":
            if not byte:
                raise RuntimeError("Chromium has ended")
            message += byte
        return json.loads(message)

    def close(self) -> None:
        """Chromium ends when its pipe closes."""
        self.process.communicate()
