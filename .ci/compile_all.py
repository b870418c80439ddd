"""Usage: compile_all.py BUILD_DIR JOBS

Runs a configured build's compiler on each of the project's sources, and links nothing.
"""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def compiles(entry: dict[str, str]) -> bool:
    command = shlex.split(entry["command"])
    output = Path(entry["directory"], command[command.index("-o") + 1])
    output.parent.mkdir(parents=True, exist_ok=True)
    return subprocess.run(command, cwd=entry["directory"], check=False).returncode == 0


def main() -> None:
    build = Path(sys.argv[1])
    entries = json.loads((build / "compile_commands.json").read_text())
    # Generated sources lie in the build directory, and hold only data.
    written = [entry for entry in entries if not Path(entry["file"]).is_relative_to(build)]
    with ThreadPoolExecutor(int(sys.argv[2])) as pool:
        compiled = sum(pool.map(compiles, written))
    print(f"  {compiled} of {len(written)} sources compile")
    sys.exit(not written or compiled < len(written))


if __name__ == "__main__":
    main()
