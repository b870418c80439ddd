"""What a confined bot can and cannot do, for a user who is not root."""

import json
import os
import shutil
import socket
import subprocess
import unittest

from case import BUILD, DUEL, SHORT, Case, by_name

NOBODY = 65534
PYTHON = "/usr/bin/python3"  # the tests' own may lie where only root can read


class AsUser(Case):
    """The test's folder is the home of the user who runs the battles."""

    def setUp(self):
        super().setUp()
        self.build = self.folder / "outlast/build"
        self.build.mkdir(parents=True)
        for program in ("outlast", "outlast-server", "outlast-battle"):
            shutil.copy(BUILD / program, self.build)
        self.play = f"{self.build}/outlast --brain meteor"
        self.environment["HOME"] = str(self.folder)
        if os.getuid() == 0:
            self.environment["PATH"] = "/usr/local/bin:/usr/bin:/bin"

    def start(self, *arguments):
        if os.getuid() != 0:
            return super().start(*arguments, build=self.build)
        subprocess.run(["chown", "-hR", str(NOBODY), self.folder], check=True)
        return super().start(*arguments, build=self.build, user=NOBODY, group=NOBODY)

    def write(self, path, text=""):
        path = self.folder / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def make_checker(self, name, *checks, **options):
        """A bot that plays only if each of the commands succeeds."""
        lines = [
            f"{check} || {{ echo check {i} failed >&2; exit 1; }}" for i, check in enumerate(checks)
        ]
        return self.make_bot(name, "\n".join([*lines, f"exec {self.play}"]), **options)

    def assert_all_play(self, *bots):
        result = self.fight("--brain", "gruwel", *SHORT, *bots)
        self.assertEqual(set(by_name(result)), {"gruwel", *(bot.name for bot in bots)})

    def replace_bubblewrap(self, script):
        self.write("tools/bwrap", f"#!/bin/sh\n{script}\n").chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/tools:{self.environment['PATH']}"


class Kinds(AsUser):
    @unittest.skipUnless(shutil.which("javac", path="/usr/bin"), "Java is not installed")
    def test_a_java_bot_finds_its_library(self):
        start = f'new ProcessBuilder("{self.play}".split(" ")).start().waitFor();'
        source = self.write(
            "Api.java",
            f"public class Api {{ public static void go() throws Exception {{ {start} }} }}",
        )
        bot = self.make_bot("Bean")
        (bot.parent / "lib").mkdir()
        subprocess.run(["/usr/bin/javac", source], check=True)
        jar = ["/usr/bin/jar", "cf", bot.parent / "lib/api.jar", "Api.class"]
        subprocess.run(jar, cwd=self.folder, check=True)
        (bot / "Bean.java").write_text(
            "public class Bean { public static void main(String[] a) throws Exception { Api.go(); } }"
        )
        deeper = self.make_checker("Deeper", "test -e ../../lib/api.jar", folder="my bots/more")
        self.assert_all_play(bot, deeper)

    @unittest.skipUnless(shutil.which("node", path="/usr/bin"), "Node.js is not installed")
    def test_a_node_bot_finds_the_modules_above_it(self):
        self.write(
            "js/node_modules/api/index.js", f"require('child_process').execSync('{self.play}')"
        )
        bot = self.make_bot("Knot", "exec node Knot.js", folder="js/src/bots")
        (bot / "Knot.js").write_text("require('api')")
        self.assert_all_play(bot)

    def test_python_bots_find_their_environments_and_their_repository(self):
        api = f"import os; os.system('{self.play}')"
        for name in ("active", "named", "sourced"):
            venv = self.folder / "envs" / name
            subprocess.run([PYTHON, "-m", "venv", "--without-pip", venv], check=True)
            self.write(next(venv.glob("lib/*/site-packages")) / f"{name}.py", api)
        self.environment["PATH"] = f"{self.folder}/envs/active/bin:{self.environment['PATH']}"
        self.write("repository/.git/HEAD")
        self.write("repository/shared/tactics.py", api)
        imports = "import sys; sys.path.append('../..'); import shared.tactics"
        self.assert_all_play(
            self.make_bot("Active", "import active", ".py"),
            self.make_bot("Named", 'exec "$HOME"/envs/named/bin/python -m named'),
            self.make_bot("Sourced", ". ~/envs/sourced/bin/activate; python -m sourced"),
            self.make_bot("Importer", imports, ".py", folder="repository/bots"),
        )

    def test_a_bot_may_wipe_and_rebuild_its_folder_with_any_bubblewrap(self):
        bot = self.make_checker(
            "Builder",
            "test -e bin/old",
            "rm -r bin data.txt",
            f"mkdir bin && cp {self.build}/outlast bin/new && bin/new --version",
            "mkdir -p ~/.cache/tool && touch ~/.cache/tool/lock /tmp/lock",
            "chmod 0 bin",
        )
        self.write(bot / "bin/old")
        self.write(bot / "data.txt")
        self.assertEqual(self.fight(*DUEL, "--battles", "2", bot)["battles"], 2)
        self.replace_bubblewrap(
            f'case "$*" in *overlay*) exit 1; esac; exec {shutil.which("bwrap")} "$@"'
        )
        self.assertEqual(self.fight(*DUEL, "--battles", "2", bot)["battles"], 2)
        self.assertEqual([path.name for path in bot.glob("bin/*")], ["old"])
        self.assertFalse((self.folder / ".cache").exists())

    def test_a_team_and_a_bot_that_the_build_made_play(self):
        self.make_checker("Member")
        built = shutil.copytree(BUILD / "bots/Outlast-meteor", self.folder / "Outlast-meteor")
        self.assert_all_play(self.make_bot("Pair", teamMembers=["Member", "Member"]), built)


class Limits(AsUser):
    def test_a_bot_has_none_of_the_users_files_variables_ports_or_processes(self):
        grades = self.write("my bots/grades.csv", "A")
        diary = self.write("private/diary.txt")
        rival = self.make_checker("Rival")
        self.environment["API_TOKEN"] = "hunter2"
        port = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        reaches = [
            f"test -e '{grades}'",
            f"test -e '{rival}/Rival.sh'",
            "test -e link/diary.txt",
            f'test -n "$(find {self.scratch} -type f)"',
            "grep -qa hunter[2] /proc/self/environ /proc/1/environ",
            f"bash -c ': </dev/tcp/127.0.0.1/{port}'",
            f"test -e /proc/{os.getpid()}",
            f"touch {self.build}/new",
        ]
        curious = self.make_checker("Curious", *(f"! {reach}" for reach in reaches))
        trusted = self.make_checker("Trusted", *reaches)
        for bot in (curious, trusted):
            (bot / "link").symlink_to(diary.parent)
        self.fight(*SHORT, "--trust", trusted, rival, curious, trusted)

    def test_links_in_a_bots_project_lead_to_nothing_private(self):
        private = self.write("private/diary.txt").parent
        names = ("../lib", "../node_modules", "one/bin", "two/lib", str(private))
        checks = [f"! test -e {name}/diary.txt" for name in names]
        bot = self.make_checker("Linker", ": one/bin/python two/bin/python", *checks)
        self.write(bot / "one/pyvenv.cfg")
        self.write(bot / "two/pyvenv.cfg")
        (bot / "two/bin").mkdir()
        (bot / "two/bin/python").symlink_to(private / "diary.txt")
        for name in names[:-1]:
            (bot / name).symlink_to(private)
        self.assert_all_play(bot)

    def test_a_repository_is_only_read_and_its_recordings_not_even_that(self):
        self.write("repository/.git/HEAD")
        notes = self.write("repository/notes.txt", "mine")
        games = self.write("repository/games/old.txt").parent
        checks = ["grep mine ../notes.txt", "! rm ../notes.txt", "! test -e ../games/old.txt"]
        self.fight(*DUEL, "--record", games, self.make_checker("Bot", *checks, folder="repository"))
        self.assertEqual(notes.read_text(), "mine")

    def test_a_run_keeps_the_bot_that_it_began_with(self):
        bot = self.make_checker("Mine")
        battle = self.start(*DUEL, "--battles", "3", "--jobs", "1", "--json", "-", bot)
        self.read_until(battle, "practice server")
        shutil.rmtree(bot)
        self.assertEqual(json.loads(self.finish(battle, 0)[0])["battles"], 3)

    def test_only_the_same_contents_are_resumed(self):
        bot = self.make_checker("Mine")
        table = self.write(bot / "data/table.txt", "1")
        flags = [
            "--rumble",
            "--game",
            "1v1",
            *SHORT,
            "--seed",
            "1",
            "--battles",
            "2",
            "gruwel",
            bot,
        ]
        flags += ["--json", bot / "results.json", "--logs", bot / "logs"]
        self.finish(self.start(*flags, "--only", "1"), 0)
        table.write_text("2")
        self.assertRegex(self.fail_to_fight(2, *flags, "--resume"), "Mine")
        table.write_text("1")
        self.finish(self.start(*flags, "--resume"), 0)

    def test_without_confinement_only_brains_and_trusted_bots_play(self):
        self.replace_bubblewrap("echo no namespaces here >&2; exit 1")
        bot = self.make_checker("Mine")
        self.assertRegex(self.fail_to_fight(1, *DUEL, bot), "no namespaces here.*--trust")
        self.fight(*SHORT, "--trust", bot, bot, "meteor")
