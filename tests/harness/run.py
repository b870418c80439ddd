"""Usage: python3 tests/harness/run.py FILE [CLASS | CLASS.TEST | -k TEXT]...

Runs the tests in a Python file. The status is 77, which CTest shows as skipped, if none could run.
"""

import sys
import unittest
from pathlib import Path

SKIPPED = 77


class Result(unittest.TextTestResult):
    passes = 0

    def addSuccess(self, test):
        super().addSuccess(test)
        self.passes += 1


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    path = Path(sys.argv.pop(1)).resolve()
    sys.path[1:1] = [str(path.parent), str(Path(__file__).resolve().parents[2] / "arena/python")]
    runner = unittest.TextTestRunner(resultclass=Result)
    result = unittest.main(path.stem, testRunner=runner, exit=False).result
    for reason in sorted({reason for _, reason in result.skipped}):
        print(f"skipped: {reason}")
    if not result.wasSuccessful() or not (result.passes or result.skipped):
        sys.exit(1)
    sys.exit(0 if result.passes else SKIPPED)
