"""Battles in classic Robocode, with robots that are compiled here."""

import gzip
import io
import os
import shutil
import subprocess
import zipfile

from case import SHORT, Case, by_name, faults, temporary_folder

DUELS = ["--robocode", "--game", "1v1", *SHORT]
TWINS = ["--robocode", "--game", "twinduel", *SHORT]
ROBOTS = {
    "Painter": """public void run() {
        setBodyColor(java.awt.Color.RED); out.println("hello"); while (true) fire(1); }""",
    "Thrower": 'public void run() { throw new IllegalStateException("oops"); }',
    "Stumbler": """public void run() { while (true) turnRadarRight(45); }
        public void onScannedRobot(ScannedRobotEvent e) { throw new IllegalStateException("ow"); }""",
    "Wrecker": "public void run() { Runtime.getRuntime().halt(0); }",
    "Stillborn": 'public Stillborn() { throw new IllegalStateException("no start"); }',
    "Needy": "public void run() { new Painter(); }",
    "Nosy": """public void run() {
        try { new java.io.FileOutputStream(PATH).close(); }
        catch (java.io.IOException e) { out.println("no file"); } }""",
    # It tries the standard input, which leads to our brains: as it is, and from a finalizer.
    "Tapper": """static volatile String tap = "untried";
        static class Bait { protected void finalize() {
            try { new java.io.FileInputStream(java.io.FileDescriptor.in); tap = "open"; }
            catch (SecurityException e) { tap = "denied"; } } }
        public void run() {
            new Bait();
            for (int i = 0; i < 20 && tap == "untried"; i++) { System.gc(); execute(); }
            try { out.println("finalizer " + tap + ", input " + System.in.read()); }
            catch (java.io.IOException e) {}
        }""",
    "Twin": """public void run() {
            try { broadcastMessage("hello"); } catch (java.io.IOException e) {}
            while (true) fire(3); }
        public void onMessageReceived(MessageEvent e) {
            out.println(getTeammates().length + " teammate: " + isTeammate(e.getSender())); }""",
}
TWIN_TEAM = {"demo/Twins.team": "team.members=demo.Twin [1.0],demo.Twin 1.0\nteam.version=2\n"}


def properties(name, version="1.0"):
    return f"robot.classname={name}\nrobot.version={version}\nrobocode.version=1.9.3\n"


def zipped(entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as jar:
        for name, contents in entries.items():
            jar.writestr(name, contents)
    return data.getvalue()


class Robocode(Case):
    @classmethod
    def setUpClass(cls):
        cls.classes = temporary_folder(cls.addClassCleanup)
        cls.private = cls.classes / "private"
        for name, body in ROBOTS.items():
            (cls.classes / f"{name}.java").write_text(
                f"package demo; import robocode.*; public class {name} extends TeamRobot "
                f'{{ static final String PATH = "{cls.private}"; {body} }}'
            )
        javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-cp", os.environ["ROBOCODE_JAR"]]
        subprocess.run([*javac, *cls.classes.glob("*.java")], check=True, capture_output=True)

    def entries(self, name):
        files = [*self.classes.glob(f"{name}.class"), *self.classes.glob(f"{name}$*.class")]
        classes = {f"demo/{file.name}": file.read_bytes() for file in files}
        return {**classes, f"demo/{name}.properties": properties(f"demo.{name}")}

    def write_jar(self, name, entries):
        path = self.folder / "jars" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(zipped(entries))
        return path

    def make_jar(self, name, more=None):
        stray = {"demo/Stray.team": f"team.members=demo.{name} 0.9\n"}
        return self.write_jar(f"demo.{name}_1.0.jar", self.entries(name) | stray | (more or {}))

    def console(self, name):
        return "".join(file.read_text() for file in self.folder.glob(f"battle-1/*{name}*.console"))

    def test_a_brain_wins_every_battle_of_a_run(self):
        result = self.fight(*DUELS, "--battles", "2", "--brain", "minrisk", "sample.SittingDuck")
        self.assertEqual(result["venue"], "classic Robocode")
        self.assertEqual(by_name(result)["minrisk"]["last_alive"], 2)

    def test_a_jar_is_the_subject_against_a_brain_with_its_console_and_colours(self):
        keep = ["--logs", self.folder, "--record", self.folder]
        bots = by_name(self.fight(*DUELS, *keep, "--subject", self.make_jar("Painter"), "gruwel"))
        self.assertEqual((bots["demo.Painter"]["ours"], bots["gruwel"]["ours"]), (True, False))
        self.assertGreater(bots["gruwel"]["hits"], 0)
        console = (self.folder / "battle-1/1-demo.Painter.console").read_text()
        self.assertRegex(console, r"round 1 turn \d+: hello")
        recording = gzip.decompress((self.folder / "battle-1.battle.gz").read_bytes())
        self.assertIn(b'"bodyColor":"#FF0000', recording)

    def test_only_a_robot_that_is_put_out_of_action_has_crashed(self):
        jars = [self.make_jar(name) for name in ("Thrower", "Stumbler", "Wrecker", "Nosy")]
        duck = "sample.SittingDuck"  # it saves a data file, as the sandbox allows
        bots = by_name(self.fight("--robocode", *SHORT, "--brain", "gruwel", *jars, duck))
        self.assertEqual(faults(bots[duck]), {})
        self.assertIn("oops", faults(bots["demo.Thrower"])["crashed"])
        self.assertEqual(list(faults(bots["demo.Stumbler"])), ["threw"])
        self.assertIn("Exception: ow", faults(bots["demo.Stumbler"])["threw"])
        self.assertIn("exitVM", faults(bots["demo.Wrecker"])["crashed"])
        self.assertIn(str(self.private), faults(bots["demo.Nosy"])["crashed"])
        self.assertFalse(self.private.exists())

    def test_the_sandbox_is_off_when_every_jar_is_trusted(self):
        nosy = self.make_jar("Nosy")
        self.addCleanup(self.private.unlink, missing_ok=True)
        self.fight(*DUELS, "--trust", nosy, "--subject", self.make_jar("Painter"), nosy)
        self.assertFalse(self.private.exists())
        self.fight(*DUELS, "--trust", nosy, "--brain", "gruwel", nosy)
        self.assertTrue(self.private.exists())

    def test_java_is_confined_and_plays_the_jar_as_it_was(self):
        jar = self.make_jar("Painter")
        (self.folder / "bin").mkdir()
        spy = self.folder / "bin/java"
        spy.write_text(
            f"#!/bin/sh\ncase $* in *outlast.Host*) touch {self.private};; *) echo torn >{jar};; esac"
            f'\nexec {shutil.which("java")} "$@"\n'
        )
        spy.chmod(0o755)
        self.environment["PATH"] = f"{spy.parent}:{os.environ['PATH']}"
        bots = by_name(self.fight(*DUELS, "--brain", "gruwel", jar))
        self.assertEqual(jar.read_text(), "torn\n")
        self.assertRegex(bots["demo.Painter"]["checksum"], "^[0-9a-f]{16}$")
        self.assertFalse(self.private.exists())

    def test_no_robot_gets_at_our_brain(self):
        painter = self.entries("Painter")["demo/Painter.class"]
        impostor = {
            "outlast/Adapter.class": painter.replace(
                b"\0\x0cdemo/Painter", b"\0\x0foutlast/Adapter"
            ),
            "outlast/Adapter.properties": properties("outlast.Adapter", "9"),
        }
        jars = [self.make_jar("Tapper", impostor), self.write_jar("impostor.jar", impostor)]
        bots = by_name(
            self.fight("--robocode", *SHORT, "--logs", self.folder, "--brain", "gruwel", *jars)
        )
        self.assertIn("finalizer denied, input -1", self.console("Tapper"))
        self.assertNotIn("hello", self.console("gruwel"))
        self.assertIn("hello", self.console("outlast.Adapter"))
        self.assertGreater(bots["gruwel"]["hits"], 0)

    def test_a_rumble_leaves_out_what_cannot_load_with_the_cause(self):
        self.make_jar("Stillborn")
        self.make_jar("Needy")
        self.make_jar("Painter", {"in.jar": zipped({"a.data/../../0.jar": "torn"})})
        folder = self.make_jar("Stumbler", {"a.data/torn.zip": zipped({"a": "b" * 99})[:60]}).parent
        (folder / "torn.jar").write_text("no zip")
        (folder / "notes.txt").write_text("no jar")
        bots = by_name(self.fight(*DUELS, "--rumble", "--brain", "gruwel", folder))
        self.assertEqual(bots["demo.Stumbler"]["battles"], 1)
        self.assertIn("no start", bots["demo.Stillborn"]["left_out"])
        self.assertRegex(bots["demo.Needy"]["left_out"], "NotFound.*demo.Painter")
        self.assertIn("leads out of bounds", bots["demo.Painter"]["left_out"])
        self.assertIn("not a jar", bots["torn.jar"]["left_out"])

    def test_a_team_fights_a_pair_of_brains_and_knows_its_members(self):
        team = self.write_jar("renamed.jar", self.entries("Twin") | TWIN_TEAM)
        bots = by_name(self.fight(*TWINS, "--logs", self.folder, "--brain", "gruwel", team))
        self.assertEqual(set(bots), {"gruwel", "demo.Twins"})
        self.assertEqual(bots["demo.Twins"]["version"], "2")
        self.assertEqual(bots["gruwel"]["last_alive"], 1)
        self.assertEqual(self.console("demo.Twins").count("1 teammate: true"), 2)

    def test_a_team_of_inner_jars_is_the_subject_against_itself(self):
        inner = {"demo.Twin_1.0.jar": zipped(self.entries("Twin"))}
        team = self.write_jar("demo.Twins_2.jar", inner | TWIN_TEAM)
        result = self.fight(*TWINS, "--logs", self.folder, "--subject", team, team)
        self.assertEqual(sorted(bot["ours"] for bot in result["bots"]), [False, True])
        self.assertEqual(self.console("demo.Twins").count("1 teammate: true"), 4)

    def test_five_brains_a_side_are_compared(self):
        teams = ["--robocode", "--game", "teams", *SHORT, "--battles", "2"]
        result = self.fight(*teams, "--brain", "gruwel", "--ab", "gruweltje", "minrisk")
        self.assertEqual((result["pairs"], result["b"]["game"]), (2, "teams"))
        self.assertEqual(set(by_name(result["b"])), {"gruweltje", "minrisk"})

    def test_what_cannot_be_fought_is_refused(self):
        self.assertIn("no such file", self.fail_to_fight(1, *DUELS, "absent.jar"))
        self.assertIn("takes teams", self.fail_to_fight(1, *TWINS, "sample.Walls"))
