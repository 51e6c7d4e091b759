"""The commands as functions. Each runs the command itself, so its figures are the command's.

A keyword that is one of the command's flags is that flag, with `_` for `-`; any other is an option of the game. An agent
is a built-in one's name, or a callable that takes a `State` and returns an action or its index. A dictionary of agents
gives callables their names. `progress=` shows or hides the progress bar.
"""

import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from fairboard._running import Policy, run
from fairboard.games import State, as_words, spell

Agent = str | Policy
Agents = Agent | Sequence[Agent] | Mapping[str, Agent]

# The flags that are given once for each value, where others take a list with commas.
REPEATED = ("forbid", "bot", "vary", "rule", "rules")

# A callable may take as long as it likes over a decision, since its owner can press Ctrl-C.
PATIENCE = 3600


@dataclass(frozen=True)
class Result:
    table: pd.DataFrame
    summary: dict[str, Any]
    """What the command prints with `--json`."""

    def _repr_html_(self) -> str:
        return str(self.table.to_html(max_rows=20))


@cache
def _flags(command: str) -> set[str]:
    return set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", run([command, "-h"], {}, False), re.MULTILINE))


def _seat(agents: Agents) -> tuple[list[str], dict[str, Policy]]:
    """The name of each agent, and the callables by their names."""
    if isinstance(agents, Mapping):
        named = list(agents.items())
    else:
        listed = [agents] if isinstance(agents, str) or callable(agents) else agents
        named = [
            (re.sub(r"\W", "", getattr(agent, "__name__", type(agent).__name__)).strip("_"), agent) for agent in listed
        ]
    policies: dict[str, Policy] = {}
    for name, agent in named:
        if not isinstance(agent, str) and policies.setdefault(name, agent) != agent:
            raise ValueError(f"two callables are called {name!r}: give a dictionary of agents")
    return [agent if isinstance(agent, str) else name for name, agent in named], policies


def _call(command: str, source: str | PathLike[str], given: Mapping[str, Any], agents: Agents = ()) -> Any:
    keywords: dict[str, Any] = {**given, "json": True}
    if isinstance(state := keywords.get("position"), State):
        keywords = {**state.game.options, **keywords}
    names, policies = _seat(agents)
    progress = keywords.pop("progress", None)
    if names:
        keywords["agents"] = names
    if policies:
        # One thread, so that a callable need not be safe for several, and sees its games in order.
        keywords = {"timeout": PATIENCE, **keywords, "threads": 1}
    arguments, options = [command, fspath(source)], {}
    for key, value in keywords.items():
        flag = key.replace("_", "-")
        if flag not in _flags(command):
            options[key] = value
        elif value is True:
            arguments.append(f"--{flag}")
        elif value is not None and value is not False:
            words = as_words(value)
            arguments += [f"--{flag}={word}" for word in (words if flag in REPEATED else [",".join(words)])]
    arguments += [f"--rule={key}={value}" for key, value in spell(options)]
    return json.loads(run(arguments, policies, progress))


def simulate(game: str, /, *, agents: Agents = "random", **keywords: Any) -> Result:
    """Plays many games. The table has a row for each."""
    with tempfile.TemporaryDirectory() as folder:
        csv = keywords.pop("csv", None) or Path(folder, "games.csv")
        summary = _call("simulate", game, keywords | {"csv": csv}, agents)
        return Result(pd.read_csv(csv, keep_default_na=False, na_values=[""]), summary)


def match(game: str, /, *, agents: Agents, **keywords: Any) -> Result:
    """Plays agents against each other, with seats and first move rotated. The table has a row for each agent."""
    summary = _call("match", game, keywords, agents)
    return Result(pd.json_normalize(summary["agents"], sep="_"), summary)


def tournament(game: str, /, *, agents: Agents, **keywords: Any) -> Result:
    """Rates any number of agents. The table has a row for each, from the strongest."""
    summary = _call("tournament", game, keywords, agents)
    return Result(pd.json_normalize(summary["ratings"], sep="_"), summary)


def balance(
    source: str | PathLike[str],
    /,
    *,
    agents: Agents = (),
    vary: Mapping[str, Sequence[object]] | None = None,
    **keywords: Any,
) -> Result:
    """Studies a game or a study file. The table is `summary.csv`, and with `out=` the report is kept in that folder."""
    axes = [
        f"{key.replace('_', '-')}={','.join('+'.join(as_words(value)) for value in values)}"
        for key, values in (vary or {}).items()
    ]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(keywords.pop("out", None) or temporary)
        summary = _call("balance", source, keywords | {"out": folder, "vary": axes}, agents)
        table = pd.read_csv(folder / "summary.csv", dtype={"variant": str, "level": str, "subject": str})
        return Result(table, summary)


def train(game: str, /, *, out: str | PathLike[str], **keywords: Any) -> Result:
    """Writes a model for the agents `learned:file=…` and `master:file=…`. The table is the learning curve."""
    summary = _call("train", game, keywords | {"out": fspath(out)})
    return Result(pd.json_normalize(summary["curve"], sep="_"), summary)


def analyse(game: str, /, **keywords: Any) -> Result:
    """The deciding player's chance of winning after each action of `position=`, which may be a `State`."""
    summary = _call("analyse", game, keywords)
    return Result(pd.DataFrame(summary["chances"].items(), columns=["action", "chance"]), summary)


def solve(game: str, /, **keywords: Any) -> Result:
    """Exact values of a small variant. The table has each player's chance by order, under random and perfect play."""
    summary = _call("solve", game, keywords)
    table = pd.DataFrame({play: summary[play]["wins_by_order"] for play in ("random", "perfect") if summary.get(play)})
    return Result(table.set_axis(range(1, len(table) + 1)).rename_axis("order").reset_index(), summary)
