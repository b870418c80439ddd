"""Which folder may include which, and that no modules depend on each other in a circle."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What the files in each folder may include, besides that folder. The longest match counts.
CORE = ["strategy/core"]
WORLD = [*CORE, "strategy/world"]
KERNELS = [*WORLD, "strategy/flagship/kernels"]
PREDICT = [*KERNELS, "strategy/flagship/tuning", "strategy/flagship/predict"]
WAVES = [*PREDICT, "strategy/flagship/waves"]
VALUE = [*WAVES, "strategy/flagship/value"]
MAY_USE = {
    "strategy/core": [],
    "strategy/world": CORE,
    "strategy/published": WORLD,
    "strategy/kit": [*WORLD, "strategy/published"],
    "strategy/flagship/kernels": CORE,
    "strategy/flagship/tuning": KERNELS,
    "strategy/flagship/predict": PREDICT,
    "strategy/flagship/waves": PREDICT,
    "strategy/flagship/value": WAVES,
    "strategy/flagship/gun": [
        *VALUE,
        "strategy/flagship/team/plans",
        "strategy/flagship/team/cover",
    ],
    "strategy/flagship/movement": [*VALUE, "strategy/flagship/team/plans"],
    "strategy/flagship/shield": VALUE,
    "strategy/flagship/team": WAVES,
    "strategy/flagship/radar": [*KERNELS, "strategy/flagship/team/watch"],
    "strategy/flagship": WORLD,
    "strategy/brains": [*CORE, "strategy/published", "strategy/flagship/outlast"],
    "protocol": CORE,
    "bot": [*CORE, "protocol", "strategy/brains", "strategy/kit"],
    "bot/example": [*CORE, "bot/client", "strategy/kit", "arena/programs/simulator"],
}
# Each folder of the arena may use those before it, but no venue another.
ARENA = ["system", "engine", "results", "recording", "viewer", "server", "run", "venues"]
ARENA += ["training", "programs"]
for place, name in enumerate(ARENA):
    above = ["strategy", "protocol", "bot", *(f"arena/{earlier}" for earlier in ARENA[:place])]
    parts = ["/simulator", "/tank_royale", "/classic"] if name == "venues" else [""]
    MAY_USE.update({f"arena/{name}{part}": above for part in parts})


def read_sources():
    paths = (p for top in ("strategy", "protocol", "bot", "arena") for p in (ROOT / top).rglob("*"))
    return {
        path.relative_to(ROOT).as_posix(): re.sub(r"//.*", "", path.read_text())
        for path in paths
        if path.suffix in (".c", ".h")
    }


def module_of(path):
    """A source file and its header are one module, wherever the header is installed from."""
    return re.sub(r"include/outlast/|\.[ch]$", "", path)


def structs(sources):
    pattern = re.compile(r"\bstruct (Ol\w+) \{")
    return [(name, path) for path, text in sources.items() for name in pattern.findall(text)]


def dependencies(sources):
    """By module: those whose headers it includes, or whose structs or functions it declares."""
    installed = {p.split("include/")[1]: p for p in sources if "include/outlast/" in p}
    struct_homes = {name: path for name, path in structs(sources) if path.endswith(".h")}
    function_homes = {
        name: path
        for path, text in sources.items()
        for name in re.findall(r"^(?!static)\w[\w *]*\b(\w+)\([^;{]*\) \{", text, re.MULTILINE)
        if name != "main"
    }
    uses = {module_of(path): set() for path in sources}
    for path, text in sources.items():
        found = [struct_homes.get(name) for name in re.findall(r"\bstruct (Ol\w+)", text)]
        for name in re.findall(r'#include [<"](.+)[>"]', text):
            beside = (Path(path).parent / name).as_posix()
            found.append(next((p for p in (beside, name) if p in sources), installed.get(name)))
        if path.endswith(".c"):
            found += [
                function_homes.get(name)
                for name in re.findall(r"\b(\w+)\(", text)
                if not re.search(rf"^static[\w *]*\b{name}\(", text, re.MULTILINE)
            ]
        uses[module_of(path)] |= {module_of(p) for p in found if p} - {module_of(path)}
    return uses


def is_within(module, folder):
    return (module + "/").startswith(folder + "/")


def forbidden_uses(uses):
    found = []
    for module, used in uses.items():
        home = max((folder for folder in MAY_USE if is_within(module, folder)), key=len)
        allowed = [home, *MAY_USE[home]]
        found += [(module, u) for u in sorted(used) if not any(is_within(u, a) for a in allowed)]
    return found


def circle(uses):
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Structure(unittest.TestCase):
    def test_each_folder_uses_only_what_it_may(self):
        self.assertEqual(forbidden_uses(dependencies(read_sources())), [])

    def test_no_modules_form_a_circle(self):
        self.assertIsNone(circle(dependencies(read_sources())))

    def test_a_struct_name_means_one_thing(self):
        names = [name for name, _ in structs(read_sources())]
        self.assertEqual({name for name in names if names.count(name) > 1}, set())

    def test_a_forbidden_include_is_found(self):
        sources = {
            "strategy/flagship/gun/gun.c": '#include "strategy/published/gun/aim.h"',
            "strategy/published/gun/aim.h": "",
        }
        self.assertEqual(len(forbidden_uses(dependencies(sources))), 1)

    def test_an_arena_folder_uses_no_later_one_and_no_other_venue(self):
        for user, used in [("run", "venues/classic"), ("venues/classic", "venues/tank_royale")]:
            sources = {f"arena/{user}/a.c": f'#include "arena/{used}/b.h"', f"arena/{used}/b.h": ""}
            self.assertEqual(len(forbidden_uses(dependencies(sources))), 1)

    def test_a_circle_through_a_forward_declaration_or_a_call_is_found(self):
        whole = {"bot/a.h": '#include "b.h"\nstruct OlA {};', "bot/a.c": "void run(void) {}"}
        self.assertIsNone(circle(dependencies({**whole, "bot/b.h": ""})))
        self.assertIsNotNone(circle(dependencies({**whole, "bot/b.h": "struct OlA;"})))
        calling = {"bot/b.h": "", "bot/b.c": "    run();"}
        self.assertIsNotNone(circle(dependencies({**whole, **calling})))
