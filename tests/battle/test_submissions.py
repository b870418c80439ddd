"""Ranking a folder of what was handed in."""

import csv
import json
import stat
import struct
import zipfile

from case import BUILD, DUEL, SHORT, Case, by_name

RUMBLE = ["--rumble", "--game", "1v1", *SHORT, "--seed", "1"]


def files_of(name, folder, authors=("A",)):
    """A bot whose launcher runs another of its files, which a zip file leaves without a run bit."""
    return {
        f"{folder}{name}.json": json.dumps({"name": name, "version": "1", "authors": authors}),
        f"{folder}{name}.sh": "#!/bin/sh\r\nexec ./bin/år\r\n",
        f"{folder}bin/år": f"#!/bin/sh\nexec '{BUILD}/outlast' --brain meteor\n",
    }


class Submissions(Case):
    def setUp(self):
        super().setUp()
        self.handed_in = self.folder / "handed in"
        self.handed_in.mkdir()

    def hand_in(self, files):
        for name, text in files.items():
            (self.handed_in / name).parent.mkdir(parents=True, exist_ok=True)
            (self.handed_in / name).write_text(text)

    def hand_in_zip(self, name, files):
        with zipfile.ZipFile(self.handed_in / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry, text in files.items():
                archive.writestr(entry, text)
        return self.handed_in / name

    def rank(self, *flags):
        path = self.folder / "ranking.csv"
        self.finish(self.start(*RUMBLE, "--csv", path, *flags, self.handed_in), 0)
        with path.open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        return {row["path"].removeprefix(f"{self.handed_in.resolve()}/"): row for row in rows}

    def test_bots_are_found_in_zip_files_and_further_down(self):
        self.hand_in(files_of("Bot", "group-1/src/main-bot/Bot/", ["Åsa", "Bo"]))
        self.hand_in({"group-1/utils/utils.py": ""})
        litter = {"__MACOSX/Bot/Bot.json": "\0"}
        self.hand_in_zip("group-2.zip", files_of("Bot", "src/main-bot/Bot/", ["Cy"]) | litter)
        (self.handed_in / "group-3").mkdir()
        self.hand_in_zip("group-3/final (1).ZIP", files_of("Flat", "", ["Di"]))
        before = set(self.handed_in.rglob("*"))
        rows = self.rank()
        self.assertEqual(
            {path: (row["name"], row["authors"], row["battles"]) for path, row in rows.items()},
            {
                "group-1/src/main-bot/Bot": ("Bot (group-1/src/main-bot/Bot)", "Åsa, Bo", "2"),
                "group-2.zip/src/main-bot/Bot": ("Bot (group-2.zip/src/main-bot/Bot)", "Cy", "2"),
                "group-3/final (1).ZIP": ("Flat", "Di", "2"),
            },
        )
        self.assertEqual(set(self.handed_in.rglob("*")), before)

    def test_all_that_is_not_ranked_has_its_reason_and_harms_nothing(self):
        self.hand_in({"report.pdf": "", "empty/notes.txt": "", "torn.zip": "PK\3\4"})
        self.hand_in_zip("climber.zip", {"../../../../escaped": ""})
        link = zipfile.ZipInfo("Link")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        self.hand_in_zip("linker.zip", {link: str(self.folder), "Link/escaped": ""})
        bomb = self.hand_in_zip("bomb.zip", {"zeroes": "0" * 12345})
        sizes = struct.pack("<I", 12345), struct.pack("<I", 2_000_000_000)
        bomb.write_bytes(bomb.read_bytes().replace(*sizes))
        self.hand_in_zip("deep.zip", files_of("Deep", "") | {"a/" * 200 + "x": ""})
        self.hand_in_zip("deeper.zip", {"a/" * 1500 + "x": ""})
        self.make_real_bot("Rival", folder="elsewhere")
        self.make_bot("Borrower", teamMembers=["../../elsewhere/Rival"], folder="handed in/cheat")
        rows = self.rank("gruwel", "meteor")
        for path, reason in {
            "report.pdf": "neither a bot's directory nor a zip file",
            "empty": "holds no bot",
            "torn.zip": "cannot be unpacked",
            "climber.zip": "'..'",
            "linker.zip": "holds no bot",
            "bomb.zip": "more than 500 MB",
            "deep.zip": "100 deep",
            "deeper.zip": "more than 1000 bytes",
            "cheat/Borrower": "not handed in with it",
        }.items():
            self.assertIn(reason, rows[path]["left_out"])
        self.assertEqual(list(self.folder.rglob("escaped")), [])

    def test_a_zip_file_may_be_named_by_itself(self):
        mine = self.hand_in_zip("mine.zip", files_of("Mine", "Mine/") | {"README.md": ""})
        self.assertTrue(by_name(self.fight(*SHORT, "--subject", mine, "meteor"))["Mine"]["ours"])
        self.assertIn("Mine", by_name(self.fight(*DUEL, mine)))
        mine.write_bytes(mine.read_bytes()[:100])
        self.assertIn("cannot be unpacked", self.fail_to_fight(2, *DUEL, mine))
