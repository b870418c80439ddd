"""arena/battle --watch, in a real browser."""

import json
import re

from pages import LEFT, RIGHT, PageTest

# Resolves to whether a WebSocket to that address opens.
TRY_SOCKET = """
    const [address, done] = arguments;
    const socket = new WebSocket(address);
    socket.onopen = () => done(true);
    socket.onerror = () => done(false);
"""

# Counts the games that start, and keeps the SVG of the last debug drawing that reached the arena.
NOTE_GAMES_AND_DRAWINGS = """
    Object.assign(window, { games: 0, drawing: "" });
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            this.addEventListener("message", ({ data }) => (games += /^{"type":"game"/.test(data)));
        }
    };
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...box) {
        image.src && (this.canvas.svg = decodeURIComponent(image.src));
        image.svg && (window.drawing = image.svg);
        drawImage.call(this, image, ...box);
    };
"""


class Live(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        script = {"source": NOTE_GAMES_AND_DRAWINGS}
        cls.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)

    def watch(self, *flags):
        """Returns the address. The timeout is long, so that only a fault makes a bot skip."""
        self.battle = self.start("--watch", "--seed=1", "--timeout=5000", "--json=-", *flags)
        for line in self.battle.stderr:
            if address := re.search(r"http://127\.0\.0\.1:\d+/", line):
                return address[0]
        self.fail("it printed no address")

    def results(self):
        return json.loads(self.finish(self.battle, 0)[0])

    def is_paused(self):
        return self.find("#play").get_attribute("aria-label") == "Play"

    def value(self, name):
        return self.browser.execute_script(f"return window.{name}")

    def test_a_battle_is_watched_steered_reloaded_and_then_replayed(self):
        address = self.watch("--game=1v1", "--rounds=1", "--brain=outlast", "gruwel")
        self.browser.get("data:text/html,another origin")
        socket = address.replace("http", "ws")
        self.assertFalse(self.browser.execute_async_script(TRY_SOCKET, socket))

        self.browser.get(address)
        self.until(lambda: self.turn() > 0)
        self.press("--")
        self.choose("outlast")
        self.until(lambda: re.search("<line|<circle", self.value("drawing")))
        self.press(" ")
        self.until(self.is_paused)
        paused_at = self.turn()
        self.press(RIGHT * 8)
        self.until(lambda: self.turn() >= paused_at + 8)
        self.reach_address("#bot=1")

        self.browser.refresh()
        self.until(lambda: "shots hit" in self.text("#figures"))
        self.assertIn("outlast", self.text("#details-title"))
        self.assertTrue(self.is_paused())
        self.assertEqual(self.find("#speed").get_attribute("value"), "3")
        self.assertIn(self.turn() - paused_at, (8, 9, 10))  # a turn may pass the pause on its way
        self.press(LEFT)
        self.until(lambda: "#round=1&turn=" in self.browser.current_url)

        self.press("++++++")
        self.find("#live").click()
        results = self.results()
        self.assertEqual([bot["skipped_turns"] for bot in results["bots"]], [0, 0])
        self.until(lambda: "is over" in self.text("#status"))
        points = [f"{bot['score']:.0f}" for bot in results["bots"]]
        self.until(lambda: self.texts("#standings .points") == points)
        self.assertEqual(self.turn(), results["turns"])
        self.find("#marks a").click()
        self.reach_turn(results["turns"] - 30)

    def test_the_tab_follows_to_the_next_battle_and_closing_it_paused_does_no_harm(self):
        flags = ["--game=1v1", "--rounds=1", "--battles=2", "--arena=400x400"]
        self.browser.get(self.watch(*flags, "--brain=gruwel", "meteor"))
        self.until(lambda: self.turn() > 0)
        self.press("+++")
        self.until(lambda: self.value("games") == 2)
        self.press(RIGHT)
        self.browser.get("about:blank")
        self.assertEqual(self.results()["battles"], 2)
