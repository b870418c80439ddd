"""Stands in for an official server that only logs why it will not start a game.

Its argument is its release.
"""

import base64
import hashlib
import json
import re
import socket
import sys
import threading

WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
bots, controllers, lock = [], [], threading.Lock()


def send(peer, **message):
    text = json.dumps(message).ljust(126).encode()
    peer.sendall(b"\x81\x7e" + len(text).to_bytes(2, "big") + text)


def messages(stream):
    while (head := stream.read(2)) and head[0] == 0x81:
        size = int.from_bytes(stream.read(2), "big") if head[1] == 0xFE else head[1] & 127
        mask = stream.read(4)
        yield json.loads(bytes(byte ^ mask[i % 4] for i, byte in enumerate(stream.read(size))))


def serve(peer, address):
    stream = peer.makefile("rb")
    key = re.search(rb"(?i)websocket-key: *(\S+)", b"".join(iter(stream.readline, b"\r\n")))[1]
    accept = base64.b64encode(hashlib.sha1(key + WEBSOCKET_GUID).digest())
    peer.sendall(
        b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Accept: %s\r\n\r\n" % accept
    )
    session = str(address[1])
    send(
        peer, type="ServerHandshake", sessionId=session, variant="Tank Royale", version=sys.argv[1]
    )
    for message in messages(stream):
        if message["type"] == "ChangeTps":
            print("TPS is", message["tps"], flush=True)
            continue
        if message["type"] == "StartGame":
            print("Exception: maxTurnCount is", message["gameSetup"]["maxTurnCount"], flush=True)
            continue
        with lock:
            if message["type"] == "BotHandshake":
                bots.append({**message, "host": address[0], "port": address[1]})
            else:
                controllers.append(peer)
            send(controllers[0], type="BotListUpdate", bots=bots)


listener = socket.socket(fileno=0)
while True:
    threading.Thread(target=serve, args=listener.accept()).start()
