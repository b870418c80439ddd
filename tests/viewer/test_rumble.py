"""The page of a rumble, in a real browser."""

import json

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
        self.browser.find_element("xpath", f"//th/button[.='{title}']").click()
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
        self.find(".pairwise tr:last-child a").click()
        self.until(lambda: set(self.texts("#standings bdi")) == {self.names[0], self.names[2]})

    def test_names_stay_text_and_a_lost_recording_gets_no_link(self):
        text = json.dumps(self.results).replace('"gruwel"', json.dumps(HOSTILE))
        (self.pages / "hostile.json").write_text(text.replace("odd #name?", "lost"))
        self.command("outlast-report", "hostile.json")
        self.open("hostile.html")
        self.assertIn(HOSTILE, self.texts(".sortable bdi"))
        self.assertEqual(self.texts("img, a"), [])

    def test_other_json_is_refused(self):
        (self.pages / "other.json").write_text('{"bots": []}')
        self.command("outlast-report", "other.json", status=1)
        self.assertFalse((self.pages / "other.html").exists())
