"""One tab of a headless Chromium, driven over its DevTools pipe. It can reach loopback alone."""

import base64
import json
import os
import subprocess
from pathlib import Path
from typing import Any

Message = dict[str, Any]

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Tab:
    def __init__(self, home: Path) -> None:
        flags = [*FLAGS, f"--user-data-dir={home / 'chromium'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._log = home / "chromium.log"
        # It takes commands on descriptor 3, and answers on 4.
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                env={**os.environ, "HOME": str(home)},
            )
        self._unread = b""
        self._last_id = 0
        self._session: Message = {}
        self.events: list[Message] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")

    def close(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def call(self, method: str, **params: object) -> Message:
        assert self._process.stdin
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            pass
        assert "result" in message, message
        return dict(message["result"])

    def open(self, url: str, width: int, height: int, phone: bool) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=phone,
        )
        self.events.clear()
        assert "errorText" not in self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def seen(self, event: str) -> list[Message]:
        """Each such event since the page was opened."""
        return [message["params"] for message in self.events if message["method"] == event]

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"]["value"]

    def save_picture(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        picture = self.call("Page.captureScreenshot", captureBeyondViewport=True)
        file.write_bytes(base64.b64decode(picture["data"]))

    def _receive(self) -> Message:
        assert self._process.stdout
        while b"\0" not in self._unread:
            more = self._process.stdout.read(1 << 16)
            assert more, f"Chromium ended: {self._log.read_text()}"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        message: Message = json.loads(text)
        if "method" in message:
            self.events.append(message)
            if message["method"] == "Page.javascriptDialogOpening":
                raise AssertionError("the page ran a script")
        return message
