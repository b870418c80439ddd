"""Battles in classic Robocode, with robots that are compiled here."""

import gzip
import os
import subprocess
import zipfile

from case import SHORT, Case, by_name, faults

DUELS = ["--robocode", "--game", "1v1", *SHORT]
ROBOTS = {
    "Painter": 'setBodyColor(java.awt.Color.RED); out.println("hello"); while (true) fire(1);',
    "Thrower": 'throw new IllegalStateException("oops");',
    "Wrecker": "Runtime.getRuntime().halt(0);",
}


class Robocode(Case):
    def make_jars(self, *names):
        folder = self.folder / "jars"
        folder.mkdir()
        sources = [self.folder / f"{name}.java" for name in names]
        for name, source in zip(names, sources):
            source.write_text(
                f"package demo; public class {name} extends robocode.Robot "
                f"{{ public void run() {{ {ROBOTS[name]} }} }}"
            )
        subprocess.run(["javac", "-cp", os.environ["ROBOCODE_JAR"], *sources], check=True)
        for name in names:
            with zipfile.ZipFile(folder / f"demo.{name}_1.0.jar", "w") as jar:
                jar.write(self.folder / f"{name}.class", f"demo/{name}.class")
                properties = f"robot.classname=demo.{name}\nrobot.version=1.0\n"
                jar.writestr(f"demo/{name}.properties", properties + "robocode.version=1.9.3\n")
                jar.writestr("demo/Stray.team", f"team.members=demo.{name} 0.9\n")
        return folder

    def test_a_brain_wins_every_battle_of_a_run(self):
        result = self.fight(*DUELS, "--battles", "2", "--brain", "minrisk", "sample.SittingDuck")
        self.assertEqual(result["venue"], "classic Robocode")
        self.assertEqual(by_name(result)["minrisk"]["last_alive"], 2)

    def test_a_jar_is_the_subject_against_a_brain_with_its_console_and_colours(self):
        jar = self.make_jars("Painter") / "demo.Painter_1.0.jar"
        keep = ["--logs", self.folder, "--record", self.folder]
        bots = by_name(self.fight(*DUELS, *keep, "--subject", jar, "gruwel"))
        self.assertEqual((bots["demo.Painter"]["ours"], bots["gruwel"]["ours"]), (True, False))
        self.assertGreater(bots["gruwel"]["hits"], 0)
        console = (self.folder / "battle-1/1-demo.Painter.console").read_text()
        self.assertRegex(console, r"round 1 turn \d+: hello")
        recording = gzip.decompress((self.folder / "battle-1.battle.gz").read_bytes())
        self.assertIn(b'"bodyColor":"#FF0000', recording)

    def test_a_rumble_marks_a_thrower_and_leaves_out_a_wrecker(self):
        folder = self.make_jars("Thrower", "Wrecker")
        (folder / "torn.jar").write_text("no zip")
        (folder / "notes.txt").write_text("no jar")
        bots = by_name(self.fight(*DUELS, "--rumble", "--brain", "gruwel", folder))
        self.assertEqual(set(bots), {"gruwel", "demo.Thrower", "demo.Wrecker", "torn.jar"})
        self.assertIn("oops", faults(bots["demo.Thrower"])["crashed"])
        self.assertEqual(bots["demo.Thrower"]["battles"], 1)
        self.assertIn("crashes", bots["demo.Wrecker"]["left_out"])
        self.assertIn("not a jar", bots["torn.jar"]["left_out"])

    def test_what_cannot_be_fought_is_refused(self):
        self.assertIn("only one of our brains", self.fail_to_fight(2, *DUELS, "gruwel"))
        self.assertIn("no such file", self.fail_to_fight(1, *DUELS, "absent.jar"))
