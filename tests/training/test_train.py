"""arena/train, from a manifest to weights."""

import fcntl
import gzip
import hashlib
import json
import os
import shutil
from unittest import mock

import train
from case import SHIPPED_WEIGHTS, run
from manifest import name_recordings, read_manifest
from options import parse_train
from runs import DATA, Run, battle

NO_SUCH_CHECKSUM = "0" * 64


class Battles(Run):
    def record(self, manifest, *arguments, status=0):
        arguments = ["--manifest", manifest, "--record-only", "--workers", "1", *arguments]
        return self.run_script("train", *arguments, status=status)

    def test_fights_what_it_can_and_resumes(self):
        self.make_real_bot("Guest", folder="bots")
        checksums = json.loads(self.run_script("train", "--checksums", "bots"))
        self.assertEqual(list(checksums), ["Guest"])
        battles = [
            battle("simulated", seed=7, set={"legs.length": 50}),
            battle("served", venue="practice", opponents=["Guest"]),
            battle("classic", venue="classic", opponents=["absent.jar"]),
            battle("official", venue="official"),
            battle("misspelt", opponents=["gruel"]),
        ]
        checksums["absent.jar"] = NO_SUCH_CHECKSUM
        output = self.record(self.write_manifest(*battles, **checksums), "bots", status=1)
        self.assertIn("Missing opponents: absent.jar", output)
        self.assertIn("for want of --official DIR: 1", output)
        self.assertRegex(output, r"3 of 3 battles \(\w+\), 0:00:00 left")
        self.assertRegex(output, r"misspelt failed:\n.*gruel")
        self.assertEqual(self.recordings(), ["served.battle.gz", "simulated.battle.gz"])
        served = self.work / "recordings/served.battle.gz"
        self.assertIn(b'"Guest"', gzip.decompress(served.read_bytes()))

        # A recording is enough, even when its opponent has gone.
        before = served.stat()
        battles[-1]["opponents"] = ["gruwel"]
        output = self.record(self.write_manifest(*battles, **checksums))
        self.assertIn("2 recorded, 1 to fight", output)
        self.assertEqual(served.stat().st_mtime_ns, before.st_mtime_ns)
        self.assertEqual(len(self.recordings()), 3)

    def test_an_edited_battle_is_fought_again_and_no_recording_is_lost(self):
        old, new = battle("a"), battle("a", opponents=["minrisk"])
        self.record(self.write_manifest(old))
        self.plant("recordings/a.battle.gz", (self.work / "recordings/a.battle.gz").read_bytes())
        self.plant("recordings/a~2.battle.gz")
        self.assertIn("0 recorded, 1 to fight", self.record(self.write_manifest(new)))
        made = (self.work / "recordings/a~3.battle.gz").read_bytes()
        self.assertIn(b"minrisk", gzip.decompress(made))
        for entry in (old, new):
            self.assertIn("1 recorded, 0 to fight", self.record(self.write_manifest(entry)))

    def test_a_battle_may_have_fewer_seats_played_back_and_stays_the_same_battle(self):
        self.record(self.write_manifest(battle("a"), battle("b"), battle("c")))
        manifest = self.write_manifest(battle("a", seats=1), battle("b", seats=9), battle("c"))
        seats = train.record(
            parse_train([f"--work={self.work}", f"--manifest={manifest}", "--seats=4"])
        )
        self.assertEqual(
            {path.name: count for path, count in seats.items()},
            {"a.battle.gz": 1, "b.battle.gz": 4, "c.battle.gz": 4},
        )

    def test_a_battle_changes_with_its_opponents_and_weights(self):
        def recording(checksum):
            entry = battle("a", venue="classic", opponents=["b.jar"], weights="w")
            manifest = read_manifest(self.write_manifest(entry, **{"b.jar": checksum * 64}))
            path = name_recordings(manifest, self.work)["a"]
            path.touch()
            return path.name

        (self.folder / "w").write_text("one")
        names = [recording("0"), recording("1")]
        (self.folder / "w").write_text("two")
        names += [recording("1"), recording("1")]
        self.assertEqual(names, [f"a{number}.battle.gz" for number in ("", "~2", "~3", "~3")])

    def test_a_manifest_and_a_work_folder_of_format_1_still_open(self):
        stored = json.loads((DATA / "manifest-1.json").read_text())["battles"]
        entries = read_manifest(DATA / "manifest-1.json").entries
        for given, entry in zip(stored, entries, strict=True):
            self.assertEqual(given, {key: getattr(entry, key) for key in given})
            self.plant(f"recordings/{entry.name}.battle.gz")
        self.assertIn("3 recorded, 0 to fight", self.record(DATA / "manifest-1.json"))

    def test_a_battle_is_the_plain_call_with_its_weights(self):
        shutil.copy(SHIPPED_WEIGHTS, self.folder / "early.safetensors")
        (self.folder / "broken").write_text("no weights")
        opponent = "outlast:weights=early.safetensors"
        manifest = self.write_manifest(
            battle("one", seed=5, opponents=[opponent], flags=["--arena", "400x400"]),
            battle("two", brain="outlast", weights="broken"),
        )
        manifest.write_bytes(b"\xef\xbb\xbf" + manifest.read_bytes() + b"\r\n")
        self.assertRegex(self.record(manifest, status=1), r"two failed:\n.*broken")
        plain = f"--game 1v1 --rounds 1 --seed 5 --arena 400x400 --brains meteor,{opponent}"
        run("outlast-sim", *plain.split(), "--record", "plain", cwd=self.folder)
        (expected,) = (self.folder / "plain").iterdir()
        made = self.work / "recordings/one.battle.gz"
        self.assertEqual(gzip.decompress(made.read_bytes()), gzip.decompress(expected.read_bytes()))


class Errors(Run):
    def refuse(self, manifest, message, *arguments):
        self.assertIn(
            message, self.run_script("train", "--manifest", manifest, *arguments, status=1)
        )

    def test_a_jar_with_another_checksum(self):
        (self.folder / "a.jar").write_bytes(b"another")
        entry = battle("a", venue="classic", opponents=["a.jar"])
        manifest = self.write_manifest(entry, **{"a.jar": NO_SUCH_CHECKSUM})
        actual = hashlib.sha256(b"another").hexdigest()
        self.refuse(manifest, f"is not the manifest's a.jar: its checksum is {actual}", ".")
        (self.folder / "a.jar").unlink()
        self.refuse(manifest, "no battle can be fought", ".")

    def test_faulty_manifests(self):
        for battles, message in [
            ([battle("../a")], '"name" of battle 1 must be'),
            ([battle("a"), battle("a")], "two battles are named a"),
            ([battle("a"), battle("b", rounds="1")], '"rounds" of battle 2 must be 1 to'),
            ([battle("a", venue=[])], '"venue" of battle 1 must be one of'),
            ([battle("a", seats=0)], '"seats" of battle 1 must be 1 or more'),
            ([battle("a", round=1)], 'unknown key "round"'),
            ([battle("a", opponents=["b.jar"])], "b.jar has no checksum"),
            ([battle("a", weights="absent")], "absent: No such file"),
            ([battle("a", flags=["--tru=/"])], "only your command may give --tru"),
            ([], '"battles" must be a list'),
        ]:
            with self.subTest(message):
                self.refuse(self.write_manifest(*battles), message)
        (self.folder / "text").write_text("{")
        self.refuse("text", "is not JSON")

    def test_faulty_commands(self):
        for arguments, message in [
            (["absent"], "there is no folder 'absent'"),
            (["--epochs", "0"], "'0' is not a number from 1"),
            (["--trust", "absent"], "there is no file 'absent'"),
            (
                ["--recordings", SHIPPED_WEIGHTS, "--manifest", SHIPPED_WEIGHTS],
                "--recordings goes with no",
            ),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.run_script("train", *arguments, status=2))

    def test_only_weights_are_replaced(self):
        manifest = self.write_manifest(battle("a"))
        for out in (self.plant("notes"), self.plant("outlast.safetensors", b""), self.work):
            self.refuse(manifest, f"{out} is not a weights file", "--out", out)
        self.assertEqual(self.recordings(), [])

    def test_only_stale_samples_are_deleted(self):
        home, bare = (f"samples/{digit * 16}" for digit in "ab")
        for name in ("samples/MyBot/gun", f"{home}/notes", f"{home}/{'c' * 16}/notes"):
            self.plant(name)
        stale = [f"{home}/{'c' * 16}/gun", f"{bare}/{'c' * 16}/aim", f"{bare}/{'d' * 16}.gun"]
        for name in stale:
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).touch()
        self.run_script("train", "--recordings", self.plant("bad.battle.gz"), status=1)
        self.assertEqual([name for name in [*stale, bare] if (self.work / name).exists()], [])

    def test_a_work_folder_in_use(self):
        self.work.mkdir()
        lock = os.open(self.work, os.O_RDONLY)
        self.addCleanup(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX)
        self.refuse(self.write_manifest(battle("a")), "another run is using")


class Pipeline(Run):
    def test_from_a_manifest_to_weights_that_play_and_are_kept(self):
        import learn  # slow, and the other classes do without

        manifest = self.write_manifest(
            battle("melee", game="melee", opponents=["gruwel", "minrisk"]),
            battle("duel", rounds=2),
            battle("classic", venue="classic", opponents=["absent.jar"]),
            **{"absent.jar": NO_SUCH_CHECKSUM},
        )
        toy = ["--seats", "1", "--epochs", "1"]
        weights = self.folder / "new/outlast.safetensors"
        self.run_script("train", "--manifest", manifest, "--workers", "1", "--out", weights, *toy)
        trained = weights.read_bytes()
        recordings = sorted(self.work.glob("recordings/*.gz"))
        built_in, shipped, new = (
            run("outlast-train", "--seats", "1", *flags, recordings[0])
            for flags in ([], ["--weights", SHIPPED_WEIGHTS], ["--weights", weights])
        )
        self.assertEqual(built_in, shipped)
        self.assertNotEqual(built_in, new)
        self.assertIn("new", run("outlast-train", "--weights", weights.parent, "a", status=2))
        duel = ["--game=1v1", "--rounds=1", "--brains=outlast,gruwel"]
        run("outlast-sim", *duel, "--weights", weights)

        # So few games cannot show that new weights are as good as the shipped ones.
        shutil.copy(SHIPPED_WEIGHTS, weights)
        output = self.run_script("train", "--manifest", manifest, "--out", weights, *toy, status=1)
        self.assertIn(f"{weights} is left as it is", output)
        self.assertEqual(weights.read_bytes(), SHIPPED_WEIGHTS.read_bytes())

        # Where they can, the former weights are kept.
        with mock.patch("learn.compare", return_value=True):
            options = parse_train([f"--work={self.work}", f"--out={weights}", *toy])
            learn.train(dict.fromkeys(recordings, 1), [], options)
        self.assertNotEqual(weights.read_bytes(), SHIPPED_WEIGHTS.read_bytes())
        (former,) = self.work.glob("former-*")
        self.assertEqual(former.read_bytes(), SHIPPED_WEIGHTS.read_bytes())

        self.run_script("train", *toy, "--fine-tune", "--out", "tuned", "--recordings", *recordings)
        self.assertNotIn(
            (self.folder / "tuned").read_bytes(), (trained, SHIPPED_WEIGHTS.read_bytes())
        )
