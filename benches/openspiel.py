"""Measures fairboard beside OpenSpiel, on one thread and in one run.

    cargo build --release && pip install open_spiel && python benches/openspiel.py

OpenSpiel has neither of our games, so each is set against its nearest. Its loops stay in C++: one call plays a thousand
games, or makes a whole search. Both sides are timed by processor time, and fairboard's includes starting the program.
"""

import json
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pyspiel

BINARY = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "target/release/fairboard"
ROUNDS = 7
SECONDS = 1.0
GAMES_A_CALL = 1000
SIMULATIONS = 10_000
MAEDN = "maedn(players=4)"
BREAKTHROUGH = "breakthrough(rows=6,columns=6)"

Rate = Callable[[], float]


def per_second(work: Callable[[], float]) -> float:
    started = time.process_time()
    done = 0.0
    while time.process_time() - started < SECONDS:
        done += work()
    return done / (time.process_time() - started)


def mean_length(name: str, games: int = 10_000) -> float:
    """Players' moves in a random game, to a standard error of under 0.5%. In a game with dice, each follows one roll."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    has_dice = game.get_type().chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC
    moves = 0
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    return moves / games / (2 if has_dice else 1)


def their_search(name: str, simulations: int, rollouts: int, worth: float) -> Rate:
    """The rate of searches from the setup, with each counted as `worth`."""
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, simulations, 1000, False, 1, False)
    dice = random.Random(1)

    def search() -> float:
        state = game.new_initial_state()
        # OpenSpiel's search cannot start at a roll.
        if state.is_chance_node():
            state.apply_action(dice.choice(state.legal_actions()))
        root = bot.mcts_search(state)
        assert root.explore_count == simulations
        return worth

    return lambda: per_second(search)


def their_moves(name: str) -> Rate:
    """A search of one simulation only evaluates its root, which it does by playing whole random games."""
    return their_search(name, 1, GAMES_A_CALL, GAMES_A_CALL * mean_length(name))


def ours(arguments: str, counted: str, worth: float = 1) -> Rate:
    command = [BINARY, "simulate", *arguments.split(), "--seed", "1", "--threads", "1", "--json"]

    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def rate() -> float:
        started = seconds()
        summary = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        return worth * float(summary[counted]) / (seconds() - started)

    return rate


def main() -> None:
    # Both actions of Parquet's first turn are full searches, next to the setup like theirs.
    searches = ours(f"parquet --games 10 --agents mcts:{SIMULATIONS} --max-turns 1", "actions", SIMULATIONS)
    their_searches = their_search(BREAKTHROUGH, SIMULATIONS, 1, SIMULATIONS)
    rows = [
        ("Parqués, random: rolls", ours("parques --games 100000", "rolls"), MAEDN, their_moves(MAEDN)),
        (
            "Parquet, random: actions",
            ours("parquet --games 500000", "actions"),
            BREAKTHROUGH,
            their_moves(BREAKTHROUGH),
        ),
        ("Parquet, MCTS: simulations", searches, BREAKTHROUGH, their_searches),
    ]
    print(f"| a second | fairboard | OpenSpiel {pyspiel.__version__} | its game | ratio |\n|---|---|---|---|---|")
    for label, our_rate, game, their_rate in rows:
        # A shared machine's speed drifts, so the two sides take turns.
        rounds = [(our_rate(), their_rate()) for _ in range(ROUNDS)]
        rate, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
        print(f"| {label} | {rate:,.0f} | {theirs:,.0f} | `{game}` | {rate / theirs:.1f}× |")


if __name__ == "__main__":
    main()
