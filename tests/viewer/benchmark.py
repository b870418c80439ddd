"""Measures the page of a 35-round melee in Chromium.

Usage: /usr/bin/python3 tests/viewer/benchmark.py BUILD_DIRECTORY [RECORDING]
Without a recording it simulates a ten-bot melee. Exits with 1 if a target is missed.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "harness"))
from browser import Browser

BRAINS = "outlast,minrisk:2,antigravity:2,gruweltje,gruwel:2,meteor:2"

# The second callback runs once the frame of the first has been painted.
NOTE_FIRST_FRAME = """
    function look() {
        const drawn = document.getElementById("turn")?.textContent;
        requestAnimationFrame(drawn ? () => (window.firstFrameMs = performance.now()) : look);
    }
"""

# Each seek goes to another round, and is timed to the start of the frame after it is drawn.
TIME_SEEKS = """
    const frame = () => new Promise(requestAnimationFrame);
    const times = [];
    for (let round = document.getElementById("round").length; round > 0; round--) {
        const start = performance.now();
        location.hash = `#round=${round}&turn=300&bot=1`;
        do {
            await frame();
        } while (document.getElementById("round").selectedIndex !== round - 1);
        await frame();
        times.push(performance.now() - start);
    }
    return times;
"""

# Ten seconds from the start of a round, while the arena is at its fullest.
COUNT_FRAMES = """
    document.getElementById("play").click();
    let frames = 0;
    const start = performance.now();
    for (; performance.now() < start + 10000; frames++) {
        await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - start);
"""


def measure(page):
    with Browser("chromium") as browser:
        browser.call("script.addPreloadScript", functionDeclaration=NOTE_FIRST_FRAME)
        browser.get(page.as_uri() + "#round=1&turn=1")
        seeks = browser.run(TIME_SEEKS)
        first_frame = browser.run("return firstFrameMs")
        rates = []
        for address in ("#round=1&turn=1", "#round=1&turn=1&bot=1"):
            browser.get(page.as_uri() + address)
            rates.append(browser.run(COUNT_FRAMES))
        return first_frame, seeks, rates


def main():
    build = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch) / "page.html"
        recording = sys.argv[2] if len(sys.argv) > 2 else Path(scratch) / "sim-001.battle.gz"
        commands = [[build / "outlast-report", recording, "-o", page]]
        if len(sys.argv) == 2:
            flags = ["--brains", BRAINS, "--rounds=35", "--seed=1", "--record", scratch]
            commands.insert(0, [build / "outlast-sim", *flags])
        for command in commands:
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        megabytes = page.stat().st_size / 1e6
        first_frame, seeks, rates = measure(page)
    rows = [
        ("page, MB", megabytes, "at most 15", megabytes <= 15),
        ("first frame, ms", first_frame, "at most 2000", first_frame <= 2000),
        (
            "seek, median ms",
            statistics.median(seeks),
            "at most 100",
            statistics.median(seeks) <= 100,
        ),
        ("seek, slowest ms", max(seeks), "", True),
        ("frames a second", rates[0], "60", rates[0] >= 59),
        ("the same, following a bot", rates[1], "60", rates[1] >= 59),
    ]
    for name, value, target, met in rows:
        print(f"{name:26}{value:8.1f}  {target:14}{'' if met else 'MISSED'}")
    return 0 if all(met for *_, met in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
