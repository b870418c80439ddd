"""Runs battles as Dask tasks. Only this process saves results, and it takes each battle's once."""

import logging
import shlex
import sys
import tempfile
import uuid
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import distributed
from battles import CLASSIC, PROGRAMS, Battle, Call
from command import Problem, say
from dask import config
from dask.system import CPU_COUNT
from distributed.system import MEMORY_LIMIT
from files import program_checksum, replace_file
from options import BUILD
from worker import Fighter

dask: Any = distributed  # most of its calls have no annotations

LOOPBACK = "127.0.0.1"
CLASSIC_WORKER_BYTES = 1500 * 2**20  # a worker and its Java machine
CONNECT_SECONDS = 10
RETRIES = 2  # of a battle that a signal stopped. Dask also repeats that of a worker that died.

# Their code travels with the tasks, so a plain `dask worker` serves.
for module in ("battles", "files", "worker"):
    cloudpickle.register_pickle_by_value(sys.modules[module])


def program_checksums(venues: Iterable[str]) -> dict[str, str]:
    return {name: program_checksum(BUILD / name) for venue in venues for name in PROGRAMS[venue]}


class Cluster:
    def __init__(self, client: Any, fighter: Fighter, is_open: bool) -> None:
        self.client, self.fighter = client, fighter
        self.is_open = is_open  # to workers from elsewhere
        self.accepted: dict[str, int] | None = None  # each worker's threads, at the last look
        self.refused: set[str] = set()
        self.has_worked = False

    def look_at_workers(self) -> bool:
        """Reports the workers that came, left or are refused. True if one came."""
        name = self.fighter.name
        for _, event in self.client.get_events(name):
            if event["refused"] not in self.refused:
                self.refused.add(event["refused"])
                say(f"The worker {event['refused']} is refused: {event['reason']}")
        workers = self.client.scheduler_info(n_workers=-1)["workers"]
        may_return = self.is_open and self.has_worked
        if workers and self.refused.issuperset(workers) and not may_return:
            raise Problem("every worker is refused")
        accepted = {key: w["nthreads"] for key, w in workers.items() if name in w["resources"]}
        for lost in (self.accepted or {}).keys() - accepted.keys():
            say(f"The worker {lost} has left; its battles go to the others")
        if accepted != self.accepted:
            say(f"Workers: {len(accepted)}" if accepted else "Waiting for a worker")
        has_new = bool(accepted.keys() - (self.accepted or {}).keys())
        self.accepted = accepted
        self.has_worked |= has_new
        return has_new

    def submit(self, battle: Battle) -> Any:
        name = self.fighter.name
        return self.client.submit(
            lambda: dask.get_worker().plugins[name].fight(battle),
            key=f"battle-{uuid.uuid4().hex}",
            resources={name: 1},
            retries=RETRIES,
        )

    def resubmit_unplaced(self, running: dict[Any, Battle]) -> None:
        """Dask does not look again at a task that had no worker when a worker gains a resource."""
        placed = {key for keys in self.client.processing().values() for key in keys}
        for future in [f for f in running if f.key not in placed and not f.done()]:
            future.cancel()
            battle = running.pop(future)
            running[self.submit(battle)] = battle

    def fight(self, battles: Iterable[Battle]) -> Iterator[tuple[Battle, str | None]]:
        """Yields each battle once it is saved, or with the reason why it failed. The next one is
        drawn from `battles` only when a worker is free, so it may depend on earlier results."""
        waiting = iter(battles)
        running: dict[Any, Battle] = {}
        while True:
            if self.look_at_workers() and running:
                self.resubmit_unplaced(running)
            places = sum((self.accepted or {}).values())
            while len(running) < max(places, 1) and (battle := next(waiting, None)):
                running[self.submit(battle)] = battle
            if not running:
                return
            # Cancelled futures are found below.
            with suppress(
                TimeoutError, dask.client.FutureCancelledError, dask.client.CancelledError
            ):
                dask.wait(list(running), timeout=1, return_when="FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                battle = running.pop(future)
                yield battle, save(future, battle)


def save(future: Any, battle: Battle) -> str | None:
    try:
        result: bytes | str = future.result()
    except dask.client.CancelledError:
        raise Problem("the scheduler has gone. The same command goes on from here") from None
    except dask.KilledWorker:
        return "every worker that tried it died"
    except OSError as error:
        return str(error)
    finally:
        future.release()
    if isinstance(result, str):
        return result
    replace_file(battle.destination, result)
    return None


def start_local(options: Namespace, venues: set[str], most_workers: int, stack: ExitStack) -> Any:
    """Its scheduler and workers talk only to those who hold this run's key."""
    security = dask.Security.temporary()
    # The status pages would ask for no key, and Dask's usual folder is shared among users.
    pages = {"distributed.scheduler.http.routes": (), "distributed.worker.http.routes": ()}
    stack.enter_context(config.set({**pages, "temporary-directory": str(options.work)}))
    by_memory = MEMORY_LIMIT // CLASSIC_WORKER_BYTES if CLASSIC in venues else CPU_COUNT
    usual = max(1, min(CPU_COUNT, by_memory, most_workers))
    host, port = options.listen or (LOOPBACK, 0)
    try:
        local = dask.LocalCluster(
            n_workers=usual if options.workers is None else options.workers,
            threads_per_worker=1,
            processes=True,
            memory_limit=0,
            security=security,
            host=host,
            scheduler_port=port,
            # Even without a dashboard Dask opens this port, by default on every interface.
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        )
    except RuntimeError as error:
        raise Problem(f"cannot start the workers: {error.__cause__ or error}") from None
    stack.enter_context(local)
    if options.listen:
        key = Path(stack.enter_context(tempfile.TemporaryDirectory()), "key.pem")
        key.touch(mode=0o600)
        key.write_text(security.tls_worker_key + security.tls_worker_cert)
        flags = ["--tls-ca-file", str(key), "--tls-cert", str(key), "--dashboard-address"]
        join = shlex.join(["dask", "worker", local.scheduler_address, *flags, f"{LOOPBACK}:0"])
        say(f"Workers that have a copy of {key} can join with: {join}")
    return local


@contextmanager
def open_cluster(options: Namespace, calls: list[Call], battle_count: int) -> Iterator[Cluster]:
    """Connects to --scheduler, or starts workers here."""
    venues = {call.venue for call in calls}
    installed = {item for call in calls for item in call.installed}
    fighter = Fighter(BUILD, program_checksums(venues), installed)
    with ExitStack() as stack:
        place = options.scheduler or start_local(options, venues, battle_count, stack)
        try:
            client = stack.enter_context(dask.Client(place, timeout=CONNECT_SECONDS))
        except (OSError, ValueError) as error:
            raise Problem(f"cannot reach the scheduler {options.scheduler}: {error}") from None
        client.register_plugin(fighter, name=fighter.name)
        try:
            yield Cluster(client, fighter, bool(options.scheduler or options.listen))
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(fighter.name)
