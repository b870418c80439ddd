"""Debian's Chromium or Firefox, without a window, over WebDriver BiDi. Debian has no geckodriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from contextlib import ExitStack
from pathlib import Path

from case import PATIENCE, wait_for

try:
    import websocket
except ImportError:
    websocket = None

PROGRAMS = {"chromium": "chromedriver", "firefox": "firefox-esr"}


class Browser(ExitStack):
    """One tab. `errors` gathers what its scripts throw."""

    def __init__(self, name, dark=False):
        super().__init__()
        if not websocket or not shutil.which(PROGRAMS[name]):
            raise unittest.SkipTest(f"this needs {PROGRAMS[name]} and python3-websocket")
        self.errors = []
        self.calls = 0
        self.size = (1400, 1000)
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory()))
        with ExitStack() as unless_started:
            unless_started.push(self)
            getattr(self, f"start_{name}")(dark)
            self.call("session.subscribe", events=["log.entryAdded"])
            self.tab = self.call("browsingContext.create", type="tab")["context"]
            unless_started.pop_all()

    def launch(self, command, announcement):
        """Returns the port that it announces."""
        log = self.home / "log"
        options = {"stderr": subprocess.STDOUT, "env": {**os.environ, "HOME": str(self.home)}}
        with log.open("w") as output:
            self.process = self.enter_context(subprocess.Popen(command, stdout=output, **options))
        self.callback(self.process.terminate)
        wait_for(
            lambda: re.search(announcement, log.read_text()) or self.process.poll() is not None
        )
        assert self.process.poll() is None, log.read_text()
        return re.search(announcement, log.read_text())[1]

    def connect(self, address):
        self.socket = websocket.create_connection(
            address, PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1", "localhost"]
        )
        self.callback(self.socket.shutdown)

    def start_chromium(self, dark):
        port = self.launch(["chromedriver", "--port=0"], r"successfully on port (\d+)")
        flags = [
            "--headless=new",
            "--no-sandbox",  # it cannot start as root or in most containers; the pages are ours
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            f"--blink-settings=preferredColorScheme={int(not dark)}",
        ]
        wanted = {"webSocketUrl": True, "goog:chromeOptions": {"args": flags}}
        request = json.dumps({"capabilities": {"alwaysMatch": wanted}}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        sessions = f"http://127.0.0.1:{port}/session"
        with direct.open(sessions, request) as answer:
            session = json.load(answer)["value"]
        end = urllib.request.Request(f"{sessions}/{session['sessionId']}", method="DELETE")
        self.callback(lambda: direct.open(end).close())
        self.connect(session["capabilities"]["webSocketUrl"])

    def start_firefox(self, dark):
        preferences = {
            "layout.css.prefers-color-scheme.content-override": int(not dark),
            "network.proxy.type": 0,
            "network.dns.disabled": True,  # so that it reaches only loopback
        }
        lines = [f'user_pref("{key}", {json.dumps(value)});' for key, value in preferences.items()]
        (self.home / "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", self.home]
        port = self.launch(["firefox-esr", *flags], r"listening on ws://127.0.0.1:(\d+)")
        self.connect(f"ws://127.0.0.1:{port}/session")
        self.call("session.new", capabilities={})
        self.callback(self.process.wait)
        self.callback(self.call, "browser.close")

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != self.calls:
            if message["type"] != "event":
                continue  # the late answer to a call that timed out
            entry = message["params"]
            refusal = "connection to" in entry["text"] and "ws://" in entry["text"]  # in Firefox
            if entry["type"] == "javascript" and entry["level"] == "error" and not refusal:
                self.errors.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]

    def run(self, body, *arguments):
        """Runs the body of an async function, and returns its result by way of JSON."""
        call = f"(async function () {{ {body} }})(...{json.dumps(arguments)})"
        expression = f"{call}.then((value) => JSON.stringify(value ?? null))"
        answer = self.call(
            "script.evaluate",
            expression=expression,
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def get(self, url):
        """In a new tab, since the old page may be changing its address at that moment."""
        old, self.tab = self.tab, self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.close", context=old)
        self.resize(*self.size)
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.tab, wait="complete")

    def resize(self, width, height):
        self.size = (width, height)
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self.call("input.performActions", context=self.tab, actions=sources)

    def click_at(self, x, y):
        buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *buttons])

    def press(self, keys, holding=""):
        strokes = [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        self.act("key", [{"type": kind, "value": key} for kind, key in strokes])

    def screenshot(self, path, origin="viewport"):
        answer = self.call("browsingContext.captureScreenshot", context=self.tab, origin=origin)
        Path(path).write_bytes(base64.b64decode(answer["data"]))
