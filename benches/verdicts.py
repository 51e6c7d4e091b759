"""How sharp verdicts are for their cost, and whether a repair's advice holds.

    python benches/verdicts.py NEW_BINARY OLD_BINARY [SECTION ...] [--keep DIR] [--jobs N]

OLD_BINARY is a build of release e6355a4. Time is processor time on one thread with an empty cache, as a multiple of
that release's `balance parquet`, which is measured in the same run. All the sections take over two processor hours.
"""

import argparse
import csv
import itertools
import json
import math
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

README = "balance parquet --seed 1"
TWO_VARIANTS = f"{README} --vary first-turn=full,move"
BAN = "--forbid 'leap by first on rounds 1-3'"


@dataclass
class Ran:
    answer: Any
    seconds: float
    folder: Path

    def row(self, measure: str, subject: str = "", variant: str | None = None) -> dict[str, str]:
        """The last level's row of summary.csv, for the first variant unless one is named."""
        with (self.folder / "summary.csv").open(encoding="utf-8-sig") as file:
            rows = [row for row in csv.DictReader(file) if (row["measure"], row["subject"]) == (measure, subject)]
        return [row for row in rows if row["variant"] == (variant or rows[0]["variant"])][-1]

    def first_player(self) -> tuple[float, float, float]:
        row = self.row("win_share_by_order", "1")
        return 100 * float(row["estimate"]), 100 * float(row["verdict_low"]), 100 * float(row["verdict_high"])


def interval(figures: tuple[float, float, float]) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*figures)


class Bench:
    def __init__(self, new: str, old: str, folder: Path) -> None:
        self.new, self.old, self.folder = new, old, folder
        self.unit: Future[Ran] = Future()

    def run(self, binary: str, command: str, cache: str, out: str | None = None) -> Ran:
        """Runs a command on one thread. Commands that name one cache share their models."""
        folder = self.folder / (out or "")
        words = [binary, *shlex.split(command), "--threads", "1", "--json", *(["--out", str(folder)] if out else [])]
        environment = os.environ | {"FAIRBOARD_CACHE": str(self.folder / "caches" / cache)}
        with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout
            answer = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError(f"{shlex.join(words)} failed")
        return Ran(json.loads(answer), usage.ru_utime + usage.ru_stime, folder)

    def study(self, binary: str, command: str, name: str) -> Ran:
        return self.run(binary, command, name, name)

    def cost(self, ran: Ran) -> str:
        return f"{ran.seconds:.0f} s, or {ran.seconds / self.unit.result().seconds:.2f} units"

    def between(self, rules: str, agents: list[str], games_each: int) -> tuple[float, float, float]:
        """The first player's share with two jackknife standard errors, and the mean turns, as every pair meets."""
        shares, turns = {}, []
        for seed, pair in enumerate(itertools.combinations(agents, 2)):
            command = f"simulate {rules} --agents {','.join(pair)} --games {games_each} --seed {seed}"
            answer = self.run(self.new, command, "shared").answer
            first, second = answer["wins_by_order"]
            shares[pair] = 50 + 50 * (first - second) / games_each
            turns.append(answer["turns"]["mean"])
        without = [statistics.mean(share for pair, share in shares.items() if one not in pair) for one in agents]
        error = math.sqrt((len(agents) - 1) * statistics.pvariance(without))
        return statistics.mean(shares.values()), 2 * error, statistics.mean(turns)


def precision(bench: Bench) -> list[str]:
    lines = []
    for name, flags in [("precision-3", ""), ("precision-2", "--precision 2")]:
        ran = bench.study(bench.new, f"{README} {flags}", name)
        cell = ran.answer["cells"][-1]
        played = f"{cell['learners']} learners and {cell['games']} games"
        lines.append(f"{name}: {interval(ran.first_player())} from {played}, in {bench.cost(ran)}")
    return lines


def sets(bench: Bench) -> list[str]:
    studies = [f"balance parquet --seed {seed} --agents master:seed={seed}" for seed in range(2, 7)]
    found = [bench.run(bench.new, study, "shared", f"set-{at}").first_player() for at, study in enumerate(studies)]
    mean = statistics.mean(share for share, _, _ in found)
    covering = sum(low <= mean <= high for _, low, high in found)
    return [*map(interval, found), f"{covering} of {len(found)} cover their mean, {mean:.1f}"]


def difference(bench: Bench) -> list[str]:
    old, new = (
        bench.study(binary, TWO_VARIANTS, f"two-{name}") for name, binary in [("old", bench.old), ("new", bench.new)]
    )
    lines = [f"{new.seconds:.0f} s, against {old.seconds:.0f} s: {new.seconds / old.seconds:.2f} times"]
    for name, ran, measure, subject in [
        ("old, first player", old, "win_share_by_order", "1"),
        ("new, first player", new, "win_share_by_order", "1"),
        ("new, largest imbalance", new, "largest_imbalance", ""),
    ]:
        row = ran.row(measure, subject, "first-turn=move")
        value, low, high = (100 * float(row[f"difference{end}"]) for end in ("", "_low", "_high"))
        lines.append(f"{name}: {interval((value, low, high))}")
    return lines


def variants(bench: Bench) -> list[str]:
    """What a minor variant's learners cost, and whether they find what learners from nothing do."""
    lines = []
    for at, rules in enumerate(
        ["parquet -r first-turn=slide", f"parquet -r stacked=locked -r own-corner=closed {BAN}"]
    ):
        # The plain game's learner is the parent, and its games are as many as a learner from nothing gets.
        plain = bench.run(bench.new, "train parquet --seed 101", "cost", f"plain-{at}.safetensors")
        agent = f"learned:seed=101:games={plain.answer['games']}"
        tuned, afresh = (
            bench.run(bench.new, f"simulate {rules} --games 1 --agents {name}", "cost").seconds
            for name in ("learned:seed=101", agent)
        )
        lines.append(f"{rules}: a learner takes {tuned / afresh:.2f} of the time from nothing")
        for name, games in [("tuned", ""), ("from nothing", f":games={plain.answer['games']}")]:
            agents = [f"master:seed={101 + learner}{games}" for learner in range(6)]
            lines.append("  {}: {:.1f} ± {:.1f}; {:.0f} turns".format(name, *bench.between(rules, agents, 200)))
    return lines


def repair(bench: Bench) -> list[str]:
    ran = bench.study(bench.new, "repair parquet --seed 1", "repair-parquet")
    lines = [f"{ran.answer['advice']} {ran.answer['change']}, in {bench.cost(ran)}"]
    if ran.answer["advice"] == "change":
        agents = [f"master:seed={101 + learner}:search=10400" for learner in range(12)]
        advised = bench.between(f"parquet --rules {shlex.quote(str(ran.folder / 'rules.toml'))}", agents, 40)
        written = bench.between("parquet", agents, 20)
        lines.append(
            "advised, between 12 fresh learners with 4 times the search: {:.1f} ± {:.1f}; {:.0f} turns".format(*advised)
        )
        lines.append("written, between the same: {:.1f} ± {:.1f}; {:.0f} turns".format(*written))
    return lines


def parques(bench: Bench) -> list[str]:
    lines = []
    for players in (3, 4):
        ran = bench.study(bench.new, f"repair parques -r players={players} --seed 1", f"repair-parques-{players}")
        grade = ran.answer["recommendations"][0]["grade"]
        lines.append(f"{players} players: {ran.answer['advice']} {ran.answer['change']}, {grade}, in {bench.cost(ran)}")
    return lines


def master(bench: Bench) -> list[str]:
    """The old release referees, and the new one plays as its bot."""
    seeds = range(1, 5)
    training = {
        binary: sum(
            bench.run(binary, f"simulate parquet --games 1 --agents learned:seed={seed}", "match").seconds
            for seed in seeds
        )
        for binary in (bench.new, bench.old)
    }
    played = {
        binary: bench.run(binary, "simulate parquet --games 1000 --seed 1 --agents master,master:seed=2", "match")
        for binary in training
    }
    pace = {binary: ran.seconds / ran.answer["actions"] for binary, ran in played.items()}
    points, games = 0.0, 0
    for own, other in itertools.product(seeds, repeat=2):
        bot = shlex.quote(f"new={shlex.quote(bench.new)} engine --agent master:seed={own}")
        command = f"simulate parquet --bot {bot} --agents new,master:seed={other} --games 200 --seed {own}{other}"
        answer = bench.run(bench.old, command, "match").answer
        points += (200 + answer["wins_by_agent"]["new"] - answer["wins_by_agent"][f"master:seed={other}"]) / 2
        games += 200
    return [
        f"the new master scores {100 * points / games:.1f}% ± {100 / math.sqrt(games):.1f} in {games} games",
        f"it takes {training[bench.new] / training[bench.old]:.2f} times as long to train",
        f"and {pace[bench.new] / pace[bench.old]:.2f} times as long for an action",
    ]


SECTIONS: dict[str, Callable[[Bench], list[str]]] = {
    section.__name__: section for section in (repair, precision, master, sets, difference, variants, parques)
}
TIMED = {"repair", "precision", "parques"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("new")
    parser.add_argument("old")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--keep", type=Path, metavar="DIR", help="an empty folder in which to leave the studies")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many sections run side by side")
    args = parser.parse_args()
    names = args.sections or list(SECTIONS)

    def report(name: str) -> None:
        print("\n  ".join([name, *SECTIONS[name](bench)]), flush=True)

    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(args.jobs) as pool:
        bench = Bench(args.new, args.old, args.keep or Path(temporary))
        if TIMED.intersection(names):
            bench.unit = pool.submit(bench.study, args.old, README, "unit")
        for done in [pool.submit(report, name) for name in names]:
            done.result()


if __name__ == "__main__":
    main()
