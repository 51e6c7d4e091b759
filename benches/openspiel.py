"""Measures fairboard beside OpenSpiel, on one thread and in one run.

    cargo build --release && pip install open_spiel && python benches/openspiel.py

OpenSpiel has neither of our games, so each is set against its nearest. Its loops stay in C++: one call a game, or one
call a search. It is timed by CPU time, and fairboard by the clock, so a busy machine can only lower the ratios.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore[import-not-found, unused-ignore]

BINARY = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "target/release/fairboard"
SECONDS = 2.0
SIMULATIONS = 10_000
MAEDN, BREAKTHROUGH = "maedn(players=4)", "breakthrough(rows=6,columns=6)"


def per_second(work: Callable[[], float]) -> float:
    started, done = time.process_time(), 0.0
    while time.process_time() - started < SECONDS:
        done += work()
    return done / (time.process_time() - started)


def their_moves(name: str) -> float:
    """Players' moves a second in random games. In a game with dice, each move follows one roll."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    has_dice = game.get_type().chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC
    seeds = iter(range(1 << 30))

    def play() -> float:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return float(state.move_number()) / (2 if has_dice else 1)

    return per_second(play)


def their_simulations(name: str) -> float:
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS, 1000, False, 1, False)
    return per_second(lambda: float(bot.mcts_search(game.new_initial_state()).explore_count))


def ours(arguments: str, counted: str) -> float:
    command = [BINARY, "simulate", *arguments.split(), "--seed", "1", "--threads", "1", "--json"]
    summary: dict[str, Any] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(summary[counted] / summary["seconds"])


def main() -> None:
    # Both actions of Parquet's first turn are full searches, next to the setup like theirs.
    searches = ours(f"parquet --games 30 --agents mcts:{SIMULATIONS} --max-turns 1", "actions")
    rows = [
        ("Parqués, random: rolls", ours("parques --games 600000", "rolls"), MAEDN, their_moves(MAEDN)),
        (
            "Parquet, random: actions",
            ours("parquet --games 2000000", "actions"),
            BREAKTHROUGH,
            their_moves(BREAKTHROUGH),
        ),
        ("Parquet, MCTS: simulations", searches * SIMULATIONS, BREAKTHROUGH, their_simulations(BREAKTHROUGH)),
    ]
    print(f"| a second | fairboard | OpenSpiel {pyspiel.__version__} | its game | ratio |\n|---|---|---|---|---|")
    for label, rate, game, theirs in rows:
        print(f"| {label} | {rate:,.0f} | {theirs:,.0f} | `{game}` | {rate / theirs:.1f}× |")


if __name__ == "__main__":
    main()
