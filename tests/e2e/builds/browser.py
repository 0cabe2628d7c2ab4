"""Drives a headless Chromium by the DevTools protocol, over the pipes that it offers for that."""

import base64
import json
import subprocess
from pathlib import Path

OPTIONS = [
    "--headless",
    "--no-sandbox",  # It refuses to start as root otherwise.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Browser:
    """One tab. `requests` has each URL that it asked for, and `errors` those of its console."""

    def __init__(self):
        # Chromium reads commands from descriptor 3, and answers on 4.
        script = 'exec chromium "$@" 3<&0 4>&1 </dev/null >chromium.log 2>&1'
        self._process = subprocess.Popen(
            ["sh", "-c", script, "sh", *OPTIONS, f"--user-data-dir={Path('profile').resolve()}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._unread = b""
        self._session = {}
        self._is_loaded = False
        self.requests = []
        self.errors = []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.resize(1280, 2000)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()  # The end of its commands makes Chromium exit.

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, Path("chromium.log").read_text()
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        match message.get("method"):
            case "Page.loadEventFired":
                self._is_loaded = True
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
            case "Runtime.exceptionThrown":
                self.errors.append(message["params"])
            case "Log.entryAdded" if message["params"]["entry"]["level"] == "error":
                self.errors.append(message["params"])
        return message

    def call(self, method, **params):
        command = {"id": 1, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (answer := self._receive()):
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path):
        self._is_loaded = False
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        while not self._is_loaded:
            self._receive()

    def evaluate(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, (expression, answer)
        return answer["result"].get("value")

    def each(self, selector, expression):
        """The expression's value for each matching element, which it calls e."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => {expression})"
        )

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def point(self, selector, across=0.5, down=0.5):
        """A place in the first matching element, given as fractions of its size."""
        self.evaluate(
            f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})"
        )
        box = self.each(selector, "e.getBoundingClientRect().toJSON()")[0]
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def hover(self, point):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **point)

    def drag(self, start, end):
        for kind, point in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def click(self, selector, *fractions):
        point = self.point(selector, *fractions)
        self.drag(point, point)

    def type(self, selector, text):
        self.click(selector)
        self.call("Input.insertText", text=text)

    def resize(self, width, height):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def prefer(self, scheme):
        """Switches to "light" or "dark", and waits until the page has been drawn again."""
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        self.evaluate("new Promise((f) => requestAnimationFrame(() => requestAnimationFrame(f)))")

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
