"""The page of a rumble, in a real browser."""

import json
import shutil

from pages import HOSTILE, PageTest


class Rumble(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        flags = ["--rumble", "--game=1v1", "--rounds=1", "--seed=1", "--arena=400x400"]
        files = ["--json=rumble.json", "--record=odd #name?"]
        cls.command("outlast-battle", *flags, *files, "gruwel", "meteor", "minrisk")
        cls.results = json.loads((cls.pages / "rumble.json").read_text())
        cls.names = [bot["name"] for bot in cls.results["bots"]]
        (cls.pages / "pages").mkdir()
        cls.command("outlast-report", "rumble.json", "-o", "pages/rumble.html")

    def sort_by(self, title):
        self.click("th button", title)
        return self.texts(".sortable bdi")

    def test_the_ranking_sorts_by_any_column_either_way(self):
        self.open("pages/rumble.html")
        self.assertEqual(self.texts(".sortable bdi"), self.names)
        self.assertEqual(self.sort_by("Bot"), ["gruwel", "meteor", "minrisk"])
        self.assertEqual(self.sort_by("Bot"), ["minrisk", "meteor", "gruwel"])
        self.assertEqual(self.sort_by("Pairwise APS"), self.names)
        self.assertEqual(self.sort_by("Pairwise APS"), self.names[::-1])

    def test_a_pair_shows_its_share_and_leads_to_its_replay(self):
        self.open("pages/rumble.html")
        shares = [share for bot in self.results["bots"] for share in bot["pairwise"]]
        expected = ["" if share is None else f"{share:.1f}" for share in shares]
        self.assertEqual(self.texts(".pairwise td"), expected)
        self.assertEqual(self.texts(".battles a"), ["Replay"] * 3)
        self.browser.get(self.value(".pairwise tr:last-child a", "href"))
        self.until(lambda: set(self.texts("#standings bdi")) == {self.names[0], self.names[2]})

    def test_numbers_in_names_sort_as_numbers(self):
        text = json.dumps(self.results).replace("odd #name?/battle", "lost")
        for old, new in zip(self.names, ("Team10", "Team2", "Team1")):
            text = text.replace(f'"{old}"', f'"{new}"')
        (self.pages / "teams.json").write_text(text)
        self.command("outlast-report", "teams.json")
        self.open("teams.html")
        self.assertEqual(self.sort_by("Bot"), ["Team1", "Team2", "Team10"])

    def test_a_moved_rumble_links_its_own_replays_and_never_another_rumbles(self):
        flags = ["--rumble", "--game=1v1", "--rounds=1", "--seed=2", "--arena=400x400"]
        (self.pages / "old").mkdir()
        files = ["--json=old/r.json", f"--record={self.pages}/old/odd #name?"]
        self.command("outlast-battle", *flags, *files, "antigravity", "gruweltje")
        moved = (self.pages / "old").rename(self.pages / "moved")
        self.command("outlast-report", "moved/r.json")
        self.open("moved/r.html")
        self.browser.get(self.value(".battles a", "href"))
        self.until(lambda: set(self.texts("#standings bdi")) == {"antigravity", "gruweltje"})

        replay = moved / "odd #name?/battle-1.html"
        replay.write_text("my notes")
        self.assertIn("no page of ours", self.command("outlast-report", "moved/r.json"))
        self.assertEqual(replay.read_text(), "my notes")

        shutil.rmtree(replay.parent)
        self.assertIn("of another battle", self.command("outlast-report", "moved/r.json"))
        self.open("moved/r.html")
        self.assertEqual(self.texts("a"), [])

    def test_names_stay_text_and_a_lost_recording_gets_no_link(self):
        text = json.dumps(self.results).replace('"gruwel"', json.dumps(HOSTILE))
        (self.pages / "hostile.json").write_text(text.replace("odd #name?/battle", "lost"))
        self.command("outlast-report", "hostile.json")
        self.open("hostile.html")
        self.assertIn(HOSTILE, self.texts(".sortable bdi"))
        self.assertEqual(self.texts("img, a"), [])

    def test_what_is_left_out_is_listed_but_not_paired(self):
        (self.pages / "class").mkdir()
        flags = ["--rumble", "--game=1v1", "--rounds=1", "--arena=400x400", "--json=class.json"]
        self.command("outlast-battle", *flags, "class", "gruwel", "meteor")
        self.command("outlast-report", "class.json")
        self.open("class.html")
        self.assertEqual(self.texts(".sortable bdi")[2:], ["class"])
        self.assertCountEqual(self.texts(".pairwise bdi"), ["gruwel", "meteor"])

    def test_other_json_is_refused(self):
        (self.pages / "other.json").write_text('{"bots": []}')
        self.command("outlast-report", "other.json", status=1)
        self.assertFalse((self.pages / "other.html").exists())
