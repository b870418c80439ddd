"""arena/tune: Optuna searches the parameters for APS, and an A/B test judges the best trial."""

import hashlib
import json
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import optuna
from battles import Battle, Call, set_flags
from cluster import Cluster, open_cluster, program_checksums
from command import Problem, Progress, call, install_for, occupy, run_main, say
from files import replace_file
from options import parse_tune
from optuna.distributions import BaseDistribution, FloatDistribution
from optuna.trial import FrozenTrial, TrialState
from parameters import as_settings, describe, read_declarations, search_space
from rumbles import Rumble, read_pool
from sqlalchemy import URL

Space = dict[str, BaseDistribution]

STUDY_NAME = "outlast"
ADVICE = "give another folder with --work"


def derive_seed(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4])


def describe_study(options: Namespace, pool: Call, space: Space) -> dict[str, Any]:
    """All that must stay the same for trials to be comparable."""
    return {
        "build": program_checksums([pool.venue]),
        "game or pool": [a if isinstance(a, str) else a.checksum for a in pool.arguments],
        "weights file": {name: hashlib.sha256(w).hexdigest() for name, w in pool.weights.items()},
        "--tune or --spread": {name: repr(searched) for name, searched in space.items()},
        "--set": options.settings,
        "--seed": options.seed,
        "--battles": options.battles,
    }


def is_our_study(path: Path) -> bool:
    """Optuna would add its tables to any database."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT study_name FROM studies").fetchall() == [(STUDY_NAME,)]
    return False


def check_work_folder(work: Path) -> None:
    study, result = work / "study.sqlite", work / "result.json"
    if study.exists() and not is_our_study(study):
        raise Problem(f"{study} is not a study of arena/tune; {ADVICE}")
    if (work / "rumbles").exists() and not study.exists():
        raise Problem(f"{work} holds rumbles but no study.sqlite; {ADVICE}")
    if result.exists() and not (study.exists() and b'"trial":' in result.read_bytes()):
        raise Problem(f"{result} is not this study's; {ADVICE}")


def open_study(options: Namespace, setup: dict[str, Any]) -> optuna.Study:
    path = options.work / "study.sqlite"
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    storage = URL.create("sqlite", database=str(path)).render_as_string()
    study = optuna.create_study(
        storage=storage, study_name=STUDY_NAME, direction="maximize", load_if_exists=True
    )
    fought = (options.work / "rumbles").exists() or study.get_trials(states=[TrialState.COMPLETE])
    if study.trials and not fought:  # as after a misspelt opponent
        optuna.delete_study(study_name=STUDY_NAME, storage=storage)
        return open_study(options, setup)
    if not study.trials:
        study.set_user_attr("setup", setup)
    # With the same seed, a resumed study would draw its first trials again.
    study.sampler = optuna.samplers.TPESampler(seed=derive_seed(options.seed, len(study.trials)))
    return study


class Search:
    def __init__(self, options: Namespace, pool: Call, space: Space) -> None:
        self.options, self.pool, self.space = options, pool, space
        self.setup = describe_study(options, pool, space)
        self.study = open_study(options, self.setup)
        self.require_same(key for key in self.setup if key != "build")
        self.unfinished: dict[int, Rumble] = {}  # by the number of their trials
        for trial in self.trials(TrialState.RUNNING):
            if trial.params.keys() == space.keys():
                self.unfinished[trial.number] = self.trial_rumble(trial.number, trial.params)
            else:  # stopped while it was being drawn
                self.study.tell(trial.number, state=TrialState.FAIL)
        self.unasked: int = max(0, options.trials - len(self.unfinished) - len(self.trials()))

    def require_same(self, keys: Iterable[str]) -> None:
        for key in keys:
            if self.study.user_attrs["setup"].get(key) != self.setup[key]:
                raise Problem(f"the study in {self.options.work} has another {key}; {ADVICE}")

    def trials(self, state: TrialState = TrialState.COMPLETE) -> list[FrozenTrial]:
        return self.study.get_trials(states=[state])

    def rumble(self, name: str, values: dict[str, Any], seed: int, length: int) -> Rumble:
        settings = self.options.settings + as_settings(values, self.space)
        return Rumble(self.pool, self.options.work / "rumbles" / name, settings, seed, length)

    def trial_rumble(self, number: int, values: dict[str, Any]) -> Rumble:
        return self.rumble(f"trial-{number}", values, self.options.seed, self.options.battles)

    def ab_rumbles(self, values: dict[str, Any], trial_count: int) -> tuple[Rumble, Rumble]:
        """On the line-ups that chose it, the best trial would look better than it is. A study
        that goes on gets fresh ones again."""
        seed = derive_seed("test", self.options.seed, trial_count)
        name, length = f"test-{trial_count}x{self.options.ab_battles}", self.options.ab_battles
        a = self.rumble(f"{name}-a", {}, seed, length)
        return a, self.rumble(f"{name}-b", values, seed, length)

    def count_unfought(self) -> int:
        final_count = len(self.trials()) + len(self.unfinished) + self.unasked
        rumbles = [*self.unfinished.values(), *self.ab_rumbles({}, final_count)]
        of_new_trials: int = self.unasked * self.options.battles
        return of_new_trials + sum(rumble.count_unfought() for rumble in rumbles)

    def battles(self) -> Iterator[Battle]:
        for rumble in list(self.unfinished.values()):
            yield from rumble.unfought()
        while self.unasked:
            self.unasked -= 1
            trial = self.study.ask(self.space)
            rumble = self.unfinished[trial.number] = self.trial_rumble(trial.number, trial.params)
            yield from rumble.unfought()

    def tell_finished(self) -> None:
        for number, rumble in list(self.unfinished.items()):
            if rumble.count_unfought() == 0:
                aps = rumble.merge()
                self.study.tell(number, aps)
                del self.unfinished[number]
                say(f"Trial {number}: APS {aps:.2f} with {' '.join(rumble.settings)}")


def start_from_current(search: Search, current: dict[str, Any]) -> None:
    """The first trial is the brain as it is, or the nearest to it that the ranges allow."""
    values = {name: current[name] for name in search.space}
    for name, searched in search.space.items():
        if isinstance(searched, FloatDistribution):
            values[name] = float(min(max(values[name], searched.low), searched.high))
    if not search.study.trials:
        search.study.enqueue_trial(values)


def fight(cluster: Cluster, battles: Iterable[Battle], search: Search, progress: Progress) -> None:
    for battle, failure in cluster.fight(battles):
        if failure:
            raise Problem(f"the battle {battle.name} failed:\n{failure}")
        progress.advance(battle.name)
        search.tell_finished()


def choose_challenger(search: Search) -> tuple[FrozenTrial, Rumble, Rumble]:
    """The best of the trials after the first, which is what the test compares it with."""
    trials = search.trials()
    best = max((trial for trial in trials if trial.number > 0), key=lambda trial: trial.values[0])
    return best, *search.ab_rumbles(best.params, len(trials))


def report(search: Search) -> None:
    best, a, b = choose_challenger(search)
    a.merge()
    b.merge()
    comparison = call("outlast-battle", "--compare", a.merged, b.merged)
    settings = as_settings(best.params, search.space)
    result = json.loads(call("outlast-battle", "--compare", "--json", "-", a.merged, b.merged))
    result |= {"trial": best.number, "set": dict(setting.split("=") for setting in settings)}
    replace_file(search.options.work / "result.json", json.dumps(result, indent=2).encode() + b"\n")

    low, high = result["difference_interval"] or (0, 0)
    verdict = "better" if low > 0 else "worse" if high < 0 else "not shown to differ"
    print(f"The best new values, from trial {best.number}: {' '.join(set_flags(settings))}")
    print(f"\nOn fresh line-ups, as B against the values before:\n{comparison}")
    print(f"The new values are {verdict}.")


def main() -> None:
    options = parse_tune(sys.argv[1:])
    declarations = read_declarations(options.brain, options.settings)
    if options.list:
        print("\n".join(map(describe, declarations)))
        return
    space = search_space(declarations, options.tune, options.spread)
    pool = read_pool(options)
    install_for([pool])
    occupy(options.work)
    check_work_folder(options.work)
    search = Search(options, pool, space)
    start_from_current(search, {declared["name"]: declared["value"] for declared in declarations})
    search.tell_finished()
    count = search.count_unfought()
    say(f"Parameters: {len(space)}. Trials done: {len(search.trials())}. Battles to fight: {count}")
    if count:
        search.require_same(["build"])  # any build can report a finished study
        with open_cluster(options, [pool], count) as cluster:
            progress = Progress(count, count)
            fight(cluster, search.battles(), search, progress)
            _, a, b = choose_challenger(search)
            fight(cluster, [*a.unfought(), *b.unfought()], search, progress)
    report(search)


if __name__ == "__main__":
    run_main(main)
