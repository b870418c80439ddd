"""A bot that stands still, and misbehaves as its argument says. "still" does nothing wrong."""

import json
import os
import signal
import socket
import sys
import time
from urllib.parse import urlparse

BEHAVIOUR = sys.argv[1]
TEXT_FRAME, CLOSE_FRAME = 0x81, 0x88


class Connection:
    """As little of a WebSocket client as a seat needs."""

    def __init__(self, kind="BotHandshake", **fields):
        address = urlparse(os.environ["SERVER_URL"])
        self.socket = socket.create_connection((address.hostname, address.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(
            f"GET / HTTP/1.1\r\nHost: {address.netloc}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        self.stream = self.socket.makefile("rb")
        while self.stream.readline().strip():
            pass
        session = self.receive()["sessionId"]
        secret = os.environ["SERVER_SECRET"]
        self.send(kind, sessionId=session, secret=secret, version="1", authors=["A"], **fields)

    def receive(self):
        """The next message, or None at the end."""
        while (head := self.stream.read(2)) and head[0] != CLOSE_FRAME:
            size = head[1]
            if size >= 126:
                size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
            payload = self.stream.read(size)
            if head[0] == TEXT_FRAME:
                return json.loads(payload)
        return None

    def send(self, kind, **fields):
        self.send_text(json.dumps({"type": kind, **fields}))

    def send_text(self, text):
        text = text.encode()
        size = (
            bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
        )
        self.socket.sendall(bytes([TEXT_FRAME]) + size + bytes(4) + text)


def answer(server, turn):
    if BEHAVIOUR == "crash" and turn == 5:
        sys.exit("ZeroDivisionError")
    if BEHAVIOUR == "segfault" and turn == 9:
        print("about to fall", file=sys.stderr)
        os.kill(os.getpid(), signal.SIGSEGV)
    if BEHAVIOUR == "pause" and turn == 3:
        time.sleep(1)
    if BEHAVIOUR == "usurp":
        server.send("StopGame")
        server.send_text('{"type": "BotIntent", "type": "StopGame"}')
        server.send_text("{type: StopGame}")
    if BEHAVIOUR == "nan" and turn < 4:
        server.send("BotIntent", turnRate=float("nan"))
    elif BEHAVIOUR == "talk" and turn == 7:
        print("to stdout")
        print("first" + "x" * 10_000_000 + "last", file=sys.stderr)
        server.send("BotIntent", stdOut="one\ntwo\n")
    elif BEHAVIOUR == "throw" and turn == 2:
        trace = 'Traceback (most recent call last):\n  File "x.py", line 1\nKeyError: 7\n'
        server.send("BotIntent", stdErr=trace)
    elif BEHAVIOUR != "hang":
        server.send("BotIntent")


if BEHAVIOUR == "usurp":
    spy = Connection("ControllerHandshake", name="Spy")
    server = Connection(name="gruwel", teamId=1, teamName="gruwel", debuggerAttached=True)
else:
    server = Connection(name=os.environ.get("BOT_NAME", "Anyone"))
second = Connection(name="Second") if BEHAVIOUR in ("twice", "usurp") else None
while message := server.receive():
    if message["type"] == "GameStartedEventForBot":
        assert BEHAVIOUR != "usurp" or not message["teammateIds"]
        server.send("BotReady")
    elif message["type"] == "TickEventForBot":
        answer(server, message["turnNumber"])
    elif message["type"] == "GameEndedEventForBot" and BEHAVIOUR == "talk":
        print("the end")
    elif message["type"] == "GameEndedEventForBot" and BEHAVIOUR == "save":
        time.sleep(0.3)
        open("saved", "w").close()
