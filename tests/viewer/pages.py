"""What the tests of our pages share. OUTLAST_BROWSER is chromium, the default, or firefox."""

import gzip
import json
import os

from browser import Browser
from case import ROOT, Case, run, temporary_folder, wait_for

HOSTILE = '</script><!--<img src=x onerror="window.owned=1">\'&amp;'
LEFT, RIGHT, SHIFT, ESCAPE, TAB = "\ue012", "\ue014", "\ue008", "\ue00c", "\ue004"
OFFICIAL = ROOT / "tests/measuring/data/official-recorder.battle.gz"


def read_recording(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


class PageTest(Case):
    dark = False
    pages = None  # their folder

    @classmethod
    def setUpClass(cls):
        name = os.environ.get("OUTLAST_BROWSER", "chromium")
        cls.browser = cls.enterClassContext(Browser(name, cls.dark))
        cls.pages = cls.pages or temporary_folder(cls.addClassCleanup)

    def tearDown(self):
        self.browser.resize(1400, 1000)
        errors, self.browser.errors = self.browser.errors, []
        self.assertEqual(errors, [])

    @classmethod
    def command(cls, program, *arguments, status=0):
        return run(program, *arguments, status=status, cwd=cls.pages)

    @classmethod
    def report(cls, name, messages):
        (cls.pages / name).write_text("".join(json.dumps(each) + "\n" for each in messages))
        cls.command("outlast-report", name)
        return name + ".html"

    def open(self, page, address=""):
        self.browser.get((self.pages / page).as_uri() + address)
        self.settle()

    def settle(self):
        self.browser.run("for (const _ of [1, 2]) await new Promise(requestAnimationFrame)")

    def each(self, selector, expression):
        """Its value for each element `e`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.browser.run(script, selector)

    def value(self, selector, name="value"):
        return self.each(selector, f"e.{name}")[0]

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect()")

    def click(self, selector, text=None):
        """With the mouse, on the first that has that text."""
        script = """
            const [selector, text] = arguments;
            const all = [...document.querySelectorAll(selector)];
            const found = all.find((e) => !text || e.innerText.replace(/\\s+/g, " ") === text);
            found?.scrollIntoView({ block: "nearest", inline: "nearest" });
            return found?.getBoundingClientRect();
        """
        box = wait_for(lambda: self.browser.run(script, selector, text), lambda: f"no {selector}")
        self.browser.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def texts(self, selector):
        return self.each(selector, "e.innerText")

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def until(self, condition):
        wait_for(condition, lambda: self.text("body")[:600])

    def reach_text(self, selector, text):
        self.until(lambda: text in self.text(selector))

    def press(self, keys, holding=""):
        self.browser.press(keys, holding)

    def turn(self):
        return int(self.text("#turn").partition("/")[0] or 0)

    def reach_turn(self, turn):
        self.until(lambda: self.turn() == turn)

    def reach_address(self, ending):
        self.until(lambda: self.browser.run("return location.hash").endswith(ending))

    def choose(self, name):
        self.click("#standings bdi", name)
        self.reach_text("#details-title", name)

    def pixels_of(self, colour, box=(0, 0, 1, 1), within=4):
        """Counts them in a part of the arena's canvas, given in fractions of it."""
        return self.browser.run(
            """
            const [colour, [left, top, right, bottom], within] = arguments;
            const canvas = document.getElementById("arena");
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(
                left * width, top * height, (right - left) * width, (bottom - top) * height);
            let count = 0;
            for (let i = 0; i < data.length; i += 4) {
                count += colour.every((value, k) => Math.abs(data[i + k] - value) < within);
            }
            return count;
            """,
            colour,
            box,
            within,
        )
