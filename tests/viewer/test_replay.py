"""The page of a recording, in a real browser."""

import copy
import json
import re

from pages import (
    ESCAPE,
    HOSTILE,
    LEFT,
    OFFICIAL,
    RIGHT,
    SHIFT,
    TAB,
    PageTest,
    read_recording,
)


class Replay(PageTest):
    """Most of it is on the official recording: one round of 307 turns, which Track Fire loses."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.command("outlast-report", OFFICIAL, "-o", "official.html")
        cls.messages = read_recording(OFFICIAL)
        cls.command("outlast-sim", "--brains=gruwel:20", "--rounds=2", "--seed=1", "--record=.")
        cls.command("outlast-report", "sim-001.battle.gz")

    def test_it_plays_pauses_and_steps(self):
        self.open("official.html", "#round=1&turn=1")
        self.click("#play")
        self.until(lambda: self.turn() > 5)
        self.open("official.html", "#round=1&turn=100")
        for keys, holding, turn in ((RIGHT, "", 101), (LEFT * 2, "", 99), (RIGHT, SHIFT, 129)):
            self.press(keys, holding)
            self.reach_turn(turn)
        self.click("#back")
        self.reach_address("#round=1&turn=128")
        self.press("++++ ")
        self.reach_turn(307)
        self.assertEqual(self.value("#speed"), "480")
        self.until(lambda: self.value("#play", "ariaLabel") == "Play")
        self.assertEqual(self.texts("#standings .points"), ["362", "362", "285"])
        self.assertRegex(self.text("#winner"), "^.?Rammers.? wins with 362 points$")
        self.assertEqual(self.texts("#standings .dead"), [])
        self.press(LEFT)
        self.until(lambda: not self.text("#winner"))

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
        self.click("#scrubber")
        self.until(lambda: abs(self.turn() - 154) < 3)
        self.click("#marks a[title='Track Fire dies on turn 307']")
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
        box = self.boxes("#arena")[0]
        bot = self.messages[39]["botStates"][1]
        x = box["x"] + box["width"] * bot["x"] / 1000
        y = box["y"] + box["height"] * (1 - bot["y"] / 1000)
        self.browser.click_at(x, y)
        self.reach_address("&bot=1")

    def test_rounds_are_chosen_and_twenty_bots_have_numbers(self):
        self.open("sim-001.html", "#round=1&turn=50&bot=20")
        self.assertEqual(sorted(map(int, self.texts("#standings .badge"))), list(range(1, 21)))
        self.press("n")
        self.reach_address("#round=2&turn=1&bot=20")
        self.assertEqual(self.text("#standings-when"), "points after round 1")
        one_round = self.text(".counters")
        self.click("#whole-game")
        self.until(lambda: self.text(".counters") != one_round)
        self.assertEqual(self.text("#covered"), "All rounds")
        self.each("#round", "[(e.selectedIndex = 0), e.dispatchEvent(new Event('change'))]")
        self.reach_address("#round=1&turn=1&bot=20")

    def test_a_page_of_one_round_says_what_it_covers(self):
        self.command("outlast-report", "sim-001.battle.gz", "--round=2", "-o", "second.html")
        self.open("second.html", "#round=2&turn=1&bot=1")
        self.assertEqual(self.text("#covered"), "Only round 2 of 2")
        self.assertIn("only round 2", self.text(".note"))

    def test_keys_work_after_a_click_but_a_control_reached_by_tab_keeps_its_own(self):
        self.open("official.html", "#round=1&turn=10&bot=2")
        self.click("#whole-game")
        self.press(RIGHT)
        self.reach_turn(11)
        self.assertTrue(self.value("#whole-game", "checked"))
        # An open list is the browser's own window, so this one only takes the focus.
        self.each("#speed", "e.focus()")
        self.press(" ")
        self.until(lambda: self.turn() > 11)
        self.open("official.html", "#round=1&turn=10")
        self.each("#radars", "e.focus()")
        self.press(TAB + " ")
        self.until(lambda: self.value("#follow", "ariaPressed") == "false")
        self.assertEqual(self.value("#play", "ariaLabel"), "Play")

    def test_the_killer_is_the_bot_that_was_paid_and_its_distance_is_that_shots(self):
        messages = copy.deepcopy(self.messages)
        fired, hit, _ = events = [e for e in messages[171]["events"] if "Scan" not in e["type"]]
        late = {**hit, "energy": hit["energy"] - 4, "damage": 4}
        late["bullet"] = {**hit["bullet"], "ownerId": 1, "bulletId": 999, "power": 1}
        victim = next(bot for bot in messages[171]["botStates"] if bot["id"] == 3)
        away = abs(complex(*(victim[axis] - fired["bullet"][axis] for axis in "xy")))
        for order in ([late, *events], [*events, late]):
            messages[171]["events"] = order
            self.open(self.report("two-hits", messages), "#round=1&turn=1")
            self.assertIn(
                f"3 Ram Fire 2 Track Fire shot from {away:.0f} away turn 171 "
                "2 Track Fire 1 Ram Fire rammed turn 307",
                self.text("#deaths"),
            )

    def test_badges_and_addresses_have_the_servers_ids(self):
        messages = copy.deepcopy(self.messages)
        messages[0]["participants"].reverse()
        text = re.sub(r'("(id|botId|victimId|ownerId)": )2\b', r"\g<1>0", json.dumps(messages))
        self.open(self.report("ids", json.loads(text)), "#round=1&turn=5&bot=0")
        self.assertIn("0 Track Fire", self.text("#details-title"))
        self.press("b")
        self.reach_address("&bot=1")
        self.reach_text("#details-title", "1 Ram Fire")

    def test_damage_taken_has_one_value(self):
        self.open("sim-001.html")
        self.assertEqual(
            self.value("body", "textContent.match(/Damage\\s+(a round|taken)/g)"),
            ["Damage a round"],
        )

    def test_on_a_phone_a_deaths_link_shows_the_arena_and_an_edge_badge_chooses(self):
        self.browser.resize(390, 700)
        self.open("sim-001.html", "#round=1&turn=1")
        self.click("#deaths tr:last-child a")
        self.until(lambda: self.turn() > 1 and self.boxes("#arena")[0]["top"] > -1)

        messages = copy.deepcopy(self.messages[:3])
        for bot, (x, y) in zip(messages[1]["botStates"], [(20, 500), (990, 500), (20, 700)]):
            bot.update(x=x, y=y)
        near, far, _ = (bot["id"] for bot in messages[1]["botStates"])
        self.open(self.report("far", messages), f"#round=1&turn=1&bot={near}")
        box = self.boxes("#arena")[0]
        self.browser.click_at(box["right"] - 8, box["y"] + box["height"] / 2)
        self.reach_address(f"&bot={far}")

    def test_a_long_arena_has_walls(self):
        self.command(
            "outlast-sim",
            "--brains=gruwel:2",
            "--rounds=1",
            "--arena=2400x400",
            "--seed=1",
            "--record=long",
        )
        self.command("outlast-report", "long/sim-001.battle.gz")
        self.open("long/sim-001.html", "#round=1&turn=1")
        width, wall = self.value("#arena", "width"), [0x5D, 0x68, 0x7C]
        self.assertGreater(self.pixels_of(wall, (0, 0.25, 1, 0.35)), 0.9 * width)
        self.assertEqual(self.pixels_of(wall, (0, 0, 1, 0.25)), 0)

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
        page = (self.pages / "official.html").read_text()
        (self.pages / "still.html").write_text(page.replace("script-src 'unsafe-inline'; ", ""))
        self.browser.get((self.pages / "still.html").as_uri())
        self.assertEqual(self.boxes("#player")[0]["height"], 0)
        self.assertIn("1 Rammers 362", self.text(".sortable tbody"))
        self.open("official.html")
        self.browser.errors.clear()  # Firefox tells of the scripts that it blocks
