"""Other people's bots are confined in arena/train and arena/tune, unless they are trusted."""

import json

from runs import Run, battle


class Trust(Run):
    def setUp(self):
        super().setUp()
        for name in ("Friend", "Stranger"):
            self.make_real_bot(name, f"touch '{self.folder}/{name}.mark'", folder="bots")

    def assert_only_the_friend_left_a_mark(self):
        self.assertEqual([path.stem for path in self.folder.glob("*.mark")], ["Friend"])

    def test_in_training(self):
        checksums = json.loads(self.run_script("train", "--checksums", "bots"))
        entry = battle("a", venue="practice", game="melee", opponents=["Friend", "Stranger"])
        flags = ["--manifest", self.write_manifest(entry, **checksums), "--record-only"]
        self.run_script("train", *flags, "--trust", "bots/Friend", "bots")
        self.assert_only_the_friend_left_a_mark()

    def test_in_tuning(self):
        flags = ["--brain=meteor", "--tune=legs.length", "--rounds=1", "--trials=2", "--battles=1"]
        flags += ["--ab-battles=1", "--workers=1", "--timeout=2000"]
        self.run_script("tune", *flags, "--trust", "bots/Friend", "bots")
        self.assert_only_the_friend_left_a_mark()
        bots = json.loads((self.work / "rumbles/trial-0.json").read_text())["bots"]
        self.assertIn("Stranger", [bot["name"] for bot in bots if bot["shots"]])
