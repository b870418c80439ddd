"""Keeps battles on one machine from sharing a core, whichever worker or run starts them."""

import fcntl
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

RETRY_SECONDS = 0.2


@contextmanager
def reserve_cores(count: int) -> Iterator[None]:
    """Waits for that many cores, or for all if there are fewer. Until the block ends, this thread
    and the programs that it starts run only on them. The locks end with their process."""
    if count == 0 or sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    locks = Path(tempfile.gettempdir(), f"outlast-cores-{os.getuid()}")
    locks.mkdir(mode=0o700, exist_ok=True)
    held: set[int] = set()
    with ExitStack() as stack:
        files = {core: stack.enter_context((locks / str(core)).open("a")) for core in allowed}
        # One waiter at a time, or two could each hold half of what both need.
        with (locks / "queue").open("a") as queue:
            fcntl.flock(queue, fcntl.LOCK_EX)
            while len(held) < min(count, len(allowed)):
                for core in sorted(allowed - held):
                    try:
                        fcntl.flock(files[core], fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        continue
                    held.add(core)
                    break
                else:
                    time.sleep(RETRY_SECONDS)
        os.sched_setaffinity(0, held)
        stack.callback(os.sched_setaffinity, 0, allowed)
        yield
