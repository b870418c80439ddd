"""arena/battle --watch, in a real browser."""

import json
import re
import select
import signal
import socket
import socketserver
import threading
import time
from contextlib import suppress

from case import DUEL, wait_for
from pages import LEFT, RIGHT, SHIFT, PageTest

GREEN = [25, 170, 25]  # of the flagship's best paths, in the light theme

# Resolves to whether a WebSocket to that address opens.
TRY_SOCKET = """
    const socket = new WebSocket(arguments[0]);
    return new Promise((done) => {
        socket.onopen = () => done(true);
        socket.onerror = () => done(false);
    });
"""

# As the C API writes them. Returns whether the overlay has paint near each of some points.
PAINT_SHAPES = """
    const drawing = new Drawing(() => {});
    drawing.take(`<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 5000 5000'>
        <g><title>&lt;b&gt;</title><polygon points='10,10 50,10 50,50' fill='#ff0000'/></g>
        <g><title>Empty</title></g>
        <text x='100' y='150' font-size='12' fill='#00ff00'>MMMM</text></svg>`, 1);
    await drawing.paint(drawing.svg, { width: 200, height: 200 });
    const pen = drawing.bitmap.getContext("2d");
    const painted = ([x, y]) => pen.getImageData(x - 6, y - 6, 12, 12).data.some(Boolean);
    return [arguments[0].map(painted), [...drawing.parts.values()].map(({ row }) => row.textContent)];
"""


class Tunnel(socketserver.ThreadingTCPServer):
    """Forwards to a port on loopback, unless it is cut."""

    daemon_threads = True
    cut = False

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port = port
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, near, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as far:
            while not self.cut:
                for source in select.select([near, far], [], [], 0.05)[0]:
                    if not (data := source.recv(1 << 16)):
                        return
                    (far if source is near else near).sendall(data)


class Live(PageTest):
    def watch(self, *flags):
        """Returns the address."""
        self.battle = self.start("--watch", "--seed=1", "--json=-", *flags)
        for line in self.battle.stderr:
            if address := re.search(r"http://127\.0\.0\.1:\d+/\w{32}", line):
                return address[0]
        self.fail("it printed no address")

    def join(self, address):
        self.browser.get(address)
        self.until(lambda: self.turn() > 0)

    def results(self):
        return json.loads(self.finish(self.battle, 0)[0])

    def is_paused(self):
        return self.value("#play", "ariaLabel") == "Play"

    def newest_turn(self):
        return int(self.text("#turn").partition("/")[2] or 0)

    def interrupt(self):
        self.battle.send_signal(signal.SIGINT)
        self.reach_text("#status", "interrupted")
        self.assertNotIn("over", self.text(".note"))
        self.finish(self.battle, 130)

    def test_a_battle_is_watched_steered_reloaded_and_then_replayed(self):
        # The timeout is long, so that only a fault makes a bot skip. A shield has no paths to draw.
        address = self.watch(
            "--game=1v1", "--rounds=1", "--timeout=5000", "--set=duel.shield=off", "gruwel"
        )
        self.browser.get("data:text/html,another origin")
        self.assertFalse(self.browser.run(TRY_SOCKET, address.replace("http", "ws")))

        self.join(address)
        self.press("-- ")
        self.until(self.is_paused)
        self.choose("outlast")
        self.reach_text("#legend", "on its way")
        self.assertEqual(self.pixels_of(GREEN, within=50), 0)
        self.press(" ")
        self.reach_text("#legend", "Chosen path")
        self.until(lambda: self.pixels_of(GREEN, within=50))
        self.press(" ")
        self.until(self.is_paused)
        paused_at = self.turn()
        self.press(RIGHT * 4)
        self.until(lambda: self.turn() >= paused_at + 4)
        self.reach_address("#bot=" + self.text("#details-title .badge"))

        self.browser.reload()
        self.reach_text("#figures", "shots hit")
        self.assertIn("outlast", self.text("#details-title"))
        self.assertTrue(self.is_paused())
        self.assertEqual(self.value("#speed"), "3")
        self.assertIn(self.turn() - paused_at, (4, 5, 6))  # a turn may pass the pause on its way
        self.press(LEFT)
        self.until(lambda: "#round=1&turn=" in self.browser.run("return location.hash"))

        self.press("++++++")
        self.click("#live")
        results = self.results()
        self.assertEqual([bot["skipped_turns"] for bot in results["bots"]], [0, 0])
        self.reach_text("#status", "is over")
        points = [f"{bot['score']:.0f}" for bot in results["bots"]]
        self.until(lambda: self.texts("#standings .points") == points)
        self.assertEqual(self.turn(), results["turns"])
        self.click("#marks a")
        self.reach_turn(results["turns"] - 30)
        self.assertEqual(
            self.browser.run(PAINT_SHAPES, [[40, 20], [115, 146], [115, 54]]),
            [[True, True, False], ["<b>"]],
        )

    def test_the_legend_explains_a_shield(self):
        self.join(self.watch("--game=1v1", "--rounds=99", "--timeout=5000", "gruwel"))
        self.choose("outlast")
        self.reach_text("#legend", "Shield: it stands still")
        self.interrupt()

    def test_only_a_tabs_controls_steer_and_a_cut_connection_is_made_again(self):
        address = self.watch(*DUEL, "--rounds=99", "--arena=2000x2000", "meteor")
        port = int(re.search(r":(\d+)", address)[1])
        tunnel = self.enterContext(Tunnel(port))
        self.addCleanup(tunnel.shutdown)
        self.join(address.replace(f":{port}", f":{tunnel.server_address[1]}"))
        self.press("-")
        self.until(lambda: self.turn() > 3)
        for follow in (
            lambda: self.browser.run("location = '#round=1&turn=2'"),
            self.browser.reload,
        ):
            follow()
            self.reach_turn(2)
            newest = self.newest_turn()
            self.until(lambda newest=newest: self.newest_turn() > newest + 10)
            self.assertEqual(self.turn(), 2)

        self.click("#live")
        tunnel.cut = True
        self.reach_text("#status", "connection is lost")
        newest = self.newest_turn()
        time.sleep(2)
        tunnel.cut = False
        self.until(lambda: self.turn() > newest and not self.text("#status"))
        self.assertEqual(
            self.value(
                "#scrubber", "max - document.getElementById('turn').innerText.split('/')[1]"
            ),
            -1,
        )

        self.press("- ")
        self.until(self.is_paused)
        self.browser.reload()  # by then, a turn that passed the pause has come
        self.until(lambda: self.turn() > 0 and self.is_paused())
        paused_at = self.turn()
        self.press(RIGHT, SHIFT)
        self.reach_turn(paused_at + 30)
        self.interrupt()

    def test_several_battles_keep_the_speed_and_end_in_their_totals(self):
        self.join(self.watch(*DUEL, "--battles=2", "meteor"))
        self.assertIn("Battle 1 of 2", self.text("#status"))
        self.browser.run("""
            const winner = document.getElementById("winner");
            window.changes = [];
            new MutationObserver(() => changes.push(performance.now()))
                .observe(winner, { childList: true });
        """)
        self.press("+++")
        results = self.results()
        self.reach_text("#totals", "Totals of 2 of 2 battles")
        self.reach_text("#winner", "Battle 2: ")  # the panels are drawn a moment after the totals
        self.assertEqual(self.value("#speed"), "240")
        self.assertEqual(self.value("#round", "selectedOptions[0].text"), "Battle 2, round 1 of 1")
        for bot in results["bots"]:
            self.assertIn(f"{bot['name']} {bot['score']:.0f}", self.text("#totals"))
        shown, gone, *_ = self.browser.run("return changes")
        self.assertGreater(gone - shown, 2000)

    def test_closing_a_paused_tab_does_no_harm(self):
        self.join(self.watch(*DUEL, "--battles=2", "meteor"))
        self.press(RIGHT)
        self.until(self.is_paused)
        self.browser.get("about:blank")
        self.assertEqual(self.results()["battles"], 2)

    def test_the_browser_is_opened_without_the_token_and_a_failed_boot_is_named(self):
        opener, asked = self.folder / "opener", self.folder / "asked"
        opener.write_text('echo "$@" >asked\n')
        self.environment["BROWSER"] = "sh opener"
        address = self.watch(*DUEL, self.make_bot("Broken", "#!/bin/sh\nexit 1\n", ""))
        invitation = wait_for(lambda: asked.exists() and asked.read_text().strip())
        self.assertEqual(invitation, address[:-32])
        self.browser.get(invitation)
        self.reach_text("#problems", "The battle did not start. Broken")
        self.assertNotIn("over", self.text("#status"))
        self.finish(self.battle, 1)

    def test_a_bot_that_crashes_is_marked_while_the_battle_goes_on(self):
        self.join(self.watch(*DUEL, "--rounds=99", self.make_faulty_bot("Crasher", "crash")))
        self.reach_text("#standings", "! crashed")
        self.assertRegex(self.text("#standings button:has(.faults:not(:empty))"), r"^\d+ Crasher")
        self.choose("Crasher")
        self.reach_text("#legend", "No drawing")
        self.interrupt()
