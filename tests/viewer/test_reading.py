"""Whether the pages can be read on a phone, a tablet and a projector, in both themes.

OUTLAST_SCREENSHOTS names a folder for a picture of each.
"""

import itertools
import json
import os
import unittest

from case import temporary_folder
from pages import PageTest, read_recording

SCREENS = {390: 844, 820: 1180, 1920: 1080}
LONG_NAME = "AVeryLongNameOfThirtyLetters{:02}"

# The size, the contrast and whether any is cut off, for each text that shows.
MEASURE_TEXTS = """
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (layers) => {
        for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) =>
            value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const grounds = (e) => e ? [...grounds(e.parentElement), getComputedStyle(e).backgroundColor] : [];
    return [...document.querySelectorAll("body *")]
        .filter((e) => e.offsetWidth && [...e.childNodes].some((node) => node.data?.trim()))
        .map((e) => {
            const { color, fontSize } = getComputedStyle(e);
            const ratio = luminance([...grounds(e), color]) / luminance(grounds(e));
            const cut = e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1;
            return [e.innerText, parseFloat(fontSize), Math.max(ratio, 1 / ratio), cut];
        });
"""


def setUpModule():
    Light.pages = temporary_folder(unittest.addModuleCleanup)
    Light.make_pages()


class Light(PageTest):
    @classmethod
    def make_pages(cls):
        cls.command(
            "outlast-sim",
            "--brains=gruwel:30",
            "--arena=700x700",
            "--rounds=1",
            "--seed=1",
            "--record=.",
        )
        messages = read_recording(cls.pages / "sim-001.battle.gz")
        for bot in (b for m in messages for b in m.get("participants", m.get("botStates", []))):
            bot["name"] = LONG_NAME.format(bot["id"]) if bot["id"] % 3 == 1 else bot["name"]
        cls.report("melee", messages)
        flags = ["--rumble", "--game=1v1", "--rounds=1", "--seed=1", "--arena=400x400"]
        cls.command("outlast-battle", *flags, "--json=r.json", "gruwel", "meteor", "minrisk")
        text = (cls.pages / "r.json").read_text().replace("meteor", LONG_NAME.format(0))
        results = json.loads(text)
        results["bots"][0]["pairwise"][1:] = [0, 100]  # the strongest tints
        (cls.pages / "r.json").write_text(json.dumps(results))
        cls.command("outlast-report", "r.json")

    def look_at(self, page, address, name):
        """Yields each width, with the page open at it."""
        for width, height in SCREENS.items():
            self.browser.resize(width, height)
            self.open(page, address)
            if folder := os.environ.get("OUTLAST_SCREENSHOTS"):
                theme = "dark" if self.dark else "light"
                self.browser.screenshot(f"{folder}/{name}-{width}-{theme}.png", "document")
            dark = self.browser.run("return matchMedia('(prefers-color-scheme: dark)').matches")
            self.assertEqual(dark, self.dark)
            self.assertLessEqual(self.value("html", "scrollWidth"), width)
            texts = self.browser.run(MEASURE_TEXTS)
            self.assertGreater(len(texts), 30)
            least = 16 if width == 1920 else 12
            bad = [each for each in texts if each[1] < least or each[2] < 4.5 or each[3]]
            self.assertEqual(bad, [], width)
            yield width

    def assert_names_stay_beside_figures(self, width):
        for box in self.boxes(".estimate"):
            self.assertLessEqual(box["right"], width)
        self.each(".scroll", "e.scrollLeft = 9999")
        for box in self.boxes(".sortable bdi, .pairwise bdi"):
            self.assertTrue(box["left"] > 0 and box["right"] < 0.6 * width, box)

    def test_the_end_of_a_melee(self):
        for width in self.look_at("melee.html", "#round=1&turn=99999", "end"):
            self.assertIn(" wins with ", self.text("#winner"))
            marks = self.boxes("#marks a")
            self.assertGreater(len(marks), 25)
            for a, b in itertools.combinations(marks, 2):
                apart = [
                    a[far] <= b[near] or b[far] <= a[near]
                    for near, far in (("left", "right"), ("top", "bottom"))
                ]
                self.assertTrue(any(apart), (width, a, b))
            self.assert_names_stay_beside_figures(width)

    def test_a_chosen_bot(self):
        for width in self.look_at("melee.html", "#round=1&turn=60&bot=1", "chosen"):
            self.assertIn(LONG_NAME.format(1), self.text("#details-title"))
            if width == 1920:
                stage = self.boxes("#stage")[0]
                self.assertTrue(0.85 < stage["bottom"] / SCREENS[width] <= 1, stage)

    def test_a_rumble(self):
        for width in self.look_at("r.html", "", "rumble"):
            self.assertEqual(self.text("th.estimate"), "Pairwise APS")
            self.assert_names_stay_beside_figures(width)


class Dark(Light):
    dark = True
