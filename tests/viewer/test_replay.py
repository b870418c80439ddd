"""The page of a recording, in a real browser."""

import gzip
import json
from pathlib import Path

from pages import ESCAPE, HOSTILE, LEFT, RIGHT, SHIFT, PageTest

OFFICIAL = Path(__file__).resolve().parent.parent / "measuring/data/official-recorder.battle.gz"


class Replay(PageTest):
    """Most of it is on the official recording: one round of 307 turns, which Track Fire loses."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.command("outlast-report", OFFICIAL, "-o", "official.html")
        cls.messages = [
            json.loads(line) for line in gzip.decompress(OFFICIAL.read_bytes()).splitlines()
        ]
        cls.command("outlast-sim", "--brains=gruwel:20", "--rounds=2", "--seed=1", "--record=.")
        cls.command("outlast-report", "sim-001.battle.gz")

    def report(self, name, messages):
        (self.pages / name).write_text("".join(json.dumps(each) + "\n" for each in messages))
        self.command("outlast-report", name)
        return name + ".html"

    def test_it_plays_pauses_and_steps(self):
        self.open("official.html", "#round=1&turn=1")
        self.find("#play").click()
        self.until(lambda: self.turn() > 5)
        self.open("official.html", "#round=1&turn=100")
        for keys, turn in ((RIGHT, 101), (LEFT + LEFT, 99), (SHIFT + RIGHT, 129)):
            self.press(keys)
            self.reach_turn(turn)
        self.find("#back").click()
        self.reach_address("#round=1&turn=128")
        self.press("++++ ")
        self.reach_turn(307)
        self.assertEqual(self.find("#speed").get_attribute("value"), "480")
        self.until(lambda: self.find("#play").get_attribute("aria-label") == "Play")
        self.assertEqual(self.texts("#standings .points"), ["362", "362", "285"])

    def test_a_moment_shows_the_recorded_state_in_the_bots_own_colours(self):
        self.open("official.html", "#round=1&turn=39")
        track_fire = self.messages[39]["botStates"][0]
        x, y = track_fire["x"] / 1000, 1 - track_fire["y"] / 1000
        self.assertGreater(
            self.pixels_of([255, 105, 180], (x - 0.02, y - 0.02, x + 0.02, y + 0.02)), 50
        )
        self.assertEqual(self.pixels_of([255, 105, 180], (0, 0.5, 1, 1)), 0)
        self.open("official.html", "#round=1&turn=250")
        self.assertEqual(
            sorted(self.texts("#standings .energy")),
            sorted(f"{bot['energy']:.1f}" for bot in self.messages[250]["botStates"]) + ["✕ 171"],
        )

    def test_the_scrubber_seeks_and_marks_each_death(self):
        self.open("official.html", "#round=1&turn=1")
        self.find("#scrubber").click()
        self.until(lambda: abs(self.turn() - 154) < 3)
        self.find("#marks a[title='Track Fire dies on turn 307']").click()
        self.reach_turn(277)
        self.assertIn("Track Fire", self.text("#details-title"))

    def test_choosing_a_bot_shows_its_figures_and_goes_in_the_address(self):
        self.open("official.html", "#round=1&turn=39")
        self.choose("Track Fire")
        self.reach_address("#round=1&turn=39&bot=2")
        self.assertRegex(self.text(".counters"), r"^15 / \d+ shots hit 0 wall hits unknown skip")
        for part in ("Hit by", "Ram Fire", "By distance", "By power", "Firing", "Collisions"):
            self.assertIn(part, self.text("#figures"))
        self.press(ESCAPE)
        self.reach_address("#round=1&turn=39")
        self.press("b")
        self.reach_address("&bot=1")

    def test_a_click_on_a_tank_chooses_it(self):
        self.open("official.html", "#round=1&turn=39")
        box = self.find("#arena").rect
        bot = self.messages[39]["botStates"][1]
        x = box["x"] + box["width"] * bot["x"] / 1000
        y = box["y"] + box["height"] * (1 - bot["y"] / 1000)
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.reach_address("&bot=1")

    def test_rounds_are_chosen_and_twenty_bots_have_numbers(self):
        self.open("sim-001.html", "#round=1&turn=50&bot=20")
        self.assertEqual(sorted(map(int, self.texts("#standings .badge"))), list(range(1, 21)))
        self.press("n")
        self.reach_address("#round=2&turn=1&bot=20")
        self.assertEqual(self.text("#standings-when"), "points after round 1")
        one_round = self.text(".counters")
        self.find("#whole-game").click()
        self.until(lambda: self.text(".counters") != one_round)
        self.find("#round option").click()
        self.reach_address("#round=1&turn=1&bot=20")

    def test_an_address_that_makes_no_sense_still_shows_the_battle(self):
        self.open("official.html", "#round=9&turn=99999&bot=-4&game=x")
        self.reach_address("#round=1&turn=307")

    def test_hostile_names_and_console_text_stay_text(self):
        text = json.dumps(self.messages).replace('"Track Fire"', json.dumps(HOSTILE))
        messages = json.loads(text)
        messages[5]["botStates"][0]["stdOut"] = HOSTILE + "\n"
        self.open(self.report("hostile", messages), "#round=1&turn=9&bot=2")
        self.assertIn(HOSTILE, self.texts("#standings bdi"))
        self.assertIn(HOSTILE, self.texts(".sortable bdi"))
        self.assertIn(HOSTILE, self.text("#console"))
        self.assertEqual(self.texts("img"), [])

    def test_a_cut_off_recording_plays_as_far_as_it_goes(self):
        (self.pages / "cut").write_bytes(OFFICIAL.read_bytes()[:9000])
        self.command("outlast-report", "cut", status=1)
        self.open("cut.html", "#round=1&turn=999&bot=2")
        self.assertIn(self.turn(), range(20, 307))
        self.assertIn("cut short", self.text(".note"))
        self.assertIn("Firing", self.text("#figures"))

    def test_a_late_start_and_a_second_game_both_play(self):
        page = self.report("both", self.messages[100:] + self.messages)
        self.open(page, "#round=1&turn=1")
        self.assertEqual(self.turn(), 100)
        self.press("n")
        self.reach_address("#game=2&round=1&turn=1")

    def test_without_scripts_the_standings_show(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.open("official.html")
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
        self.assertFalse(self.find("#player").is_displayed())
        self.assertIn("1 Rammers 362", self.text(".sortable tbody"))

    def test_it_fits_a_phone(self):
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.open("sim-001.html", "#round=2&turn=50&bot=3")
        self.assertEqual(self.browser.execute_script("return document.body.scrollWidth"), 360)
