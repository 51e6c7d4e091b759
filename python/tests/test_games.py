"""Games, states and their encodings, against the rules pages and the layout in the manual."""

import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import fairboard

RACE = fairboard.Game("Parqués", players=2, tokens=1)


def test_a_capture_and_a_refusal():
    state = RACE.state("red=12 yellow=19 turn=red roll=5-2")
    assert (state.seat, state.actions()) == (0, ["12+7"])
    assert str(state.play("12+7")) == "red=19 yellow=jail turn=yellow"
    with pytest.raises(fairboard.IllegalAction, match="both dice") as refusal:
        state.play("12+5")
    assert pickle.loads(pickle.dumps(refusal.value)).clause == "use-both"


def test_states_are_equal_only_under_the_same_rules():
    usual, forward = fairboard.Game("parquet").start(), fairboard.Game("parquet", leaps="forward").start()
    assert str(usual) == str(forward) and usual != forward
    assert {usual} == {fairboard.Game("Parquet", leaps="any").start("Blue")}


def test_a_preset_undoes_no_option():
    orders = [{"exit_capture": "off", "preset": "traditional"}, {"preset": "traditional", "exit_capture": "off"}]
    one, other = (fairboard.Game("parques", **options).start() for options in orders)
    assert one == other != fairboard.Game("parques", preset="traditional").start()


def test_rolls_have_the_probabilities_of_two_dice():
    chances = RACE.start("yellow").chances()
    assert (len(chances), chances["3-3"], chances["5-2"]) == (21, 1 / 36, 2 / 36)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: fairboard.Game("chess"), "unknown game"),
        (lambda: fairboard.Game("parques", exit_captur="on"), "exit-capture"),
        (lambda: RACE.state("red=12"), "yellow"),
        (lambda: RACE.start(2), "no seat"),
        (lambda: RACE.start("green"), "red, yellow"),
        (lambda: fairboard.env("parquet", max_turns=0), "at least 1"),
        (lambda: RACE.start().play(3), "mask"),
    ],
)
def test_bad_input_is_a_value_error(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_options_may_be_python_values():
    game = fairboard.Game("parques", exit_capture=False, colours=["green", "blue"], preset="traditional")
    after = game.state("green=jail,jail,jail,jail blue=jail,jail,jail,18 turn=green roll=3-3").play("out")
    assert game.seats == ("green", "blue") and "18" in str(after).split()[1]


def test_a_state_is_copied_and_pickled_with_its_rules_and_its_past():
    state = fairboard.Game("parquet", forbid=["leap after slide", "a3-b3"]).start()
    for _ in range(4):
        state = state.play(state.actions()[0])
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert twin == state and hash(twin) == hash(state) and twin.actions() == state.actions()


@pytest.mark.parametrize(("game", "figure", "count"), [("parquet", "#blue", 5), ("parques", "#red", 4)])
def test_a_board_draws_itself(game, figure, count):
    drawing = ElementTree.fromstring(fairboard.Game(game).start()._repr_svg_())
    assert sum(figure in [use.get("href") for use in group] for group in drawing if group.get("transform")) == count


def test_parquet_is_seen_from_ones_own_corner():
    game = fairboard.Game("parquet")
    blue, yellow = game.start("blue"), game.start("yellow")
    assert np.array_equal(blue.observation(), yellow.observation()) and np.array_equal(blue.mask(), yellow.mask())
    assert np.argwhere(blue.observation()[0]).tolist() == [[0, 1], [0, 2], [1, 0], [1, 1], [2, 0]]
    # The first kind of step, from the square on rank 3 and file a.
    assert (blue.indices()[12], yellow.indices()[12]) == ("a3-b3", "f4-e4")


def test_parques_is_seen_from_ones_own_start():
    state = fairboard.Game("parques", players=2).state("red=jail,12,h3,home yellow=jail,jail,36,2 turn=yellow roll=5-2")
    own, other, turn = np.split(state.observation(), [80, 160])
    assert {int(at): int(own[at]) for at in own.nonzero()[0]} == {1: 1, 35: 1, 75: 2, 77: 1}
    assert {int(at): int(other[at]) for at in other.nonzero()[0]} == {45: 1, 70: 1, 75: 1, 76: 1, 78: 34}
    assert turn.tolist() == [0, 0, 2, 36, *[0] * 4, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, *[0] * 6]
    assert state.indices() == {2: "36+7", 3: "2+7", 23: "36+5,2+2", 26: "2+5,36+2"}


HOUSE = {"stopover": "on", "spare_die": "on", "free_with": "any", "capture_bonus": "on", "bounce": "on"}


@pytest.mark.parametrize(
    "game",
    [
        fairboard.Game("parquet", size=8, swap="on"),
        fairboard.Game("parques", players=2, three_doubles="choose-any", leaving="optional", **HOUSE),
        fairboard.Game("parques", teams="on", three_doubles="jail", lone_capture="on", one_die="home-row", tokens=2),
    ],
    ids=repr,
)
def test_every_legal_action_has_an_index_of_its_own(game):
    dice, state = random.Random(1), game.start()
    for _ in range(4000):
        if state.seat is not None:
            assert sorted(state.indices().values()) == sorted(state.actions()) and state.mask().sum() == len(
                state.actions()
            )
        state = game.start() if state.is_over else state.play(dice.choice(state.actions()))


@pytest.mark.parametrize(
    ("options", "position", "rewards"),
    [
        ({}, "red=1 green=home yellow=35 blue=52 winner=green", [-1 / 3, 1, -1 / 3, -1 / 3]),
        ({"teams": "on"}, "red=home green=18 yellow=home blue=52 winner=red+yellow", [1, -1, 1, -1]),
        (
            {"players": 3, "finish": "places"},
            "red=home green=home yellow=60 winner=green places=green+red+yellow",
            [0, 1, -1],
        ),
    ],
)
def test_rewards_follow_the_places(options, position, rewards):
    assert fairboard.Game("parques", tokens=1, **options).state(position).rewards() == pytest.approx(rewards)
