#!/usr/bin/env python3
"""A Parqués engine for the default rules, and the adapter that lets fairboard question it.

    fairboard conform parques -- python3 examples/parques_engine.py

The engine follows docs/rules/parques.md and shares nothing with fairboard. To check an engine of
your own, keep the adapter (`read`, `write`, `answer`, `main`) and replace the rules above it.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

# ---- The engine ----

COLOURS = ("red", "green", "yellow", "blue")
ARM = 17
TRACK = 4 * ARM
# A token's place is its progress: the steps that it has made from its start square.
JAIL = -1
START = 0
LAST_TRACK = TRACK - 5
HOME = LAST_TRACK + 8
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]


class Token(NamedTuple):
    place: int
    marked: bool = False


class Part(NamedTuple):
    """One token's share of a play."""

    place: int
    steps: int


class State(NamedTuple):
    tokens: dict[str, list[Token]]  # in playing order
    turn: str
    failed: int = 0
    doubles: int = 0
    last: int | None = None
    roll: tuple[int, int] | None = None
    ask: str | None = None
    winner: str | None = None


def square(colour: str, place: int) -> int | None:
    """The number of the track square at a place, if the place is on the track."""
    if START <= place <= LAST_TRACK:
        return (ARM * COLOURS.index(colour) + place) % TRACK + 1
    return None


def is_safe(number: int) -> bool:
    return (number - 1) % ARM in (0, 7, 12)


def after(state: State, colour: str) -> str:
    order = list(state.tokens)
    return order[(order.index(colour) + 1) % len(order)]


def marked_first(tokens: list[Token]) -> list[Token]:
    return sorted(tokens, key=lambda token: (token.place, not token.marked))


def take(tokens: list[Token], place: int) -> Token:
    """Lifts a token off a place: the marked one, if there is a choice."""
    token = next(token for token in marked_first(tokens) if token.place == place)
    tokens.remove(token)
    return token


def with_tokens(state: State, tokens: list[Token]) -> State:
    return state._replace(tokens={**state.tokens, state.turn: tokens})


def without_marks(state: State) -> State:
    return with_tokens(state, [Token(token.place) for token in state.tokens[state.turn]])


def carry_on(state: State) -> State:
    """Once nobody is left to ask, the player rolls again or the turn ends."""
    if state.doubles:
        return state._replace(ask=None)
    return State(without_marks(state).tokens, after(state, state.turn))


def finish(state: State, *, again: bool) -> State:
    """What follows any play: the win, the asking, or the next roll."""
    mine = state.tokens[state.turn]
    if all(token.place == HOME for token in mine):
        return state._replace(winner=state.turn)
    if again:
        state = state._replace(roll=None, failed=0, doubles=state.doubles + 1)
    else:
        state = State(state.tokens, state.turn)
    if any(token.marked for token in mine):
        return state._replace(ask=after(state, state.turn))
    return carry_on(state)


def moves(places: list[int], high: int, low: int) -> list[tuple[Part, ...]]:
    """The ways to move by both dice or, failing that, by one."""

    def fits(place: int, steps: int) -> bool:
        return place + steps <= HOME

    both: list[tuple[Part, ...]] = [(Part(p, high + low),) for p in places if fits(p, high + low)]
    both += [
        (Part(p, high), Part(q, low))
        for i, p in enumerate(places)
        for j, q in enumerate(places)
        if i != j and fits(p, high) and fits(q, low)
    ]
    single: list[tuple[Part, ...]] = [(Part(p, die),) for p in places for die in (high, low) if fits(p, die)]
    return both or single


def captures(state: State, part: Part) -> set[int]:
    """The squares on which a part of a move captures."""
    number = square(state.turn, part.place + part.steps)
    if number is None or is_safe(number):
        return set()
    rivals = (item for item in state.tokens.items() if item[0] != state.turn)
    held = {square(colour, token.place) for colour, tokens in rivals for token in tokens}
    return {number} & held


def move(state: State, play: tuple[Part, ...], could_capture: set[int]) -> State:
    taken = {number for part in play for number in captures(state, part)}
    mine = [
        Token(place, marked or (not taken and place in could_capture)) for place, marked in state.tokens[state.turn]
    ]
    lifted = [take(mine, part.place) for part in play]
    for token, part in zip(lifted, play, strict=True):
        end = part.place + part.steps
        mine.append(Token(end, token.marked and end != HOME))
    tokens = {
        colour: [Token(JAIL) if square(colour, t.place) in taken else t for t in tokens]
        for colour, tokens in state.tokens.items()
    }
    last = None if end == HOME else end
    return with_tokens(state._replace(tokens=tokens, last=last), mine)


def plays(state: State, high: int, low: int) -> Iterator[tuple[str, State]]:
    """Every answer to a roll."""
    mine = list(state.tokens[state.turn])
    double = high == low
    jailed = sum(token.place == JAIL for token in mine)

    if double and state.doubles == 2:
        if state.last is None:
            yield "pass", finish(state, again=False)
        else:
            take(mine, state.last)
            crowned = with_tokens(state, [*mine, Token(HOME)])
            yield f"crown:{name(state.turn, state.last)}", finish(crowned, again=False)
    elif double and jailed:
        for _ in range(jailed if high in (1, 6) else min(jailed, 2)):
            take(mine, JAIL)
            mine.append(Token(START))
        yield "out", finish(with_tokens(state._replace(last=START), mine), again=True)
    elif legal := moves([t.place for t in mine if JAIL < t.place < HOME], high, low):
        could_capture = {part.place for play in legal for part in play if captures(state, part)}
        for play in dict.fromkeys(legal):
            action = ",".join(f"{name(state.turn, place)}+{steps}" for place, steps in play)
            yield action, finish(move(state, play, could_capture), again=double)
    elif jailed == len(mine) and not state.doubles and state.failed < 2:
        yield "pass", state._replace(roll=None, failed=state.failed + 1)
    else:
        yield "pass", finish(state, again=double)


def huffs(state: State, asked: str) -> Iterator[tuple[str, State]]:
    """Every answer of an opponent who may huff."""
    following = after(state, asked)
    yield "waive", carry_on(state) if following == state.turn else state._replace(ask=following)
    for place in {token.place for token in state.tokens[state.turn] if token.marked}:
        mine = list(state.tokens[state.turn])
        take(mine, place)
        last = state.last if any(token.place == state.last for token in mine) else None
        huffed = with_tokens(state._replace(last=last), [*mine, Token(JAIL)])
        yield f"huff:{name(state.turn, place)}", carry_on(without_marks(huffed))


# ---- The adapter ----


def name(colour: str, place: int) -> str:
    if place in (JAIL, HOME):
        return "jail" if place == JAIL else "home"
    return str(square(colour, place) or f"h{place - LAST_TRACK}")


PLACES = {c: {name(c, place): place for place in range(JAIL, HOME + 1)} for c in COLOURS}


def read(text: str) -> State:
    fields = dict(field.split("=") for field in text.split())
    tokens = {
        colour: [Token(PLACES[colour][t.rstrip("*")], "*" in t) for t in fields[colour].split(",")]
        for colour in COLOURS
        if colour in fields
    }
    turn = fields.get("turn") or fields["winner"]
    roll = fields.get("roll")
    return State(
        tokens,
        turn,
        failed=int(fields.get("failed", 0)),
        doubles=int(fields.get("doubles", 0)),
        last=PLACES[turn][fields["last"]] if "last" in fields else None,
        roll=(int(roll[0]), int(roll[2])) if roll else None,
        ask=fields.get("ask"),
        winner=fields.get("winner"),
    )


def write(state: State) -> str:
    """fairboard reads tokens and fields in any order, so nothing is sorted."""
    fields: dict[str, object] = {
        colour: ",".join(name(colour, place) + "*" * marked for place, marked in tokens)
        for colour, tokens in state.tokens.items()
    }
    if state.winner:
        fields["winner"] = state.winner
    else:
        fields["turn"] = state.turn
        fields["failed"] = state.failed
        fields["doubles"] = state.doubles
        fields["last"] = state.last is not None and name(state.turn, state.last)
        fields["roll"] = state.roll and f"{state.roll[0]}-{state.roll[1]}"
        fields["ask"] = state.ask
    return " ".join(f"{key}={value}" for key, value in fields.items() if value)


def answer(request: dict[str, Any]) -> dict[str, object]:
    # The position itself says who plays, and with how many tokens.
    unknown = set(request.get("rules", {})) - {"players", "seating", "tokens"}
    if request["game"] != "parques" or unknown:
        return {"error": "this engine plays only Parqués, by the default rules"}
    state = read(request["position"])
    if state.winner:
        return {"next": "over", "actions": {}}
    if state.ask:
        actor, actions = state.ask, dict(huffs(state, state.ask))
    elif state.roll:
        actor, actions = state.turn, dict(plays(state, *state.roll))
    else:
        actor, actions = "chance", {f"{h}-{lo}": state._replace(roll=(h, lo)) for h, lo in ROLLS}
    return {"next": actor, "actions": {action: write(s) for action, s in actions.items()}}


def main() -> None:
    for line in sys.stdin:
        try:
            reply = answer(json.loads(line))
        except (KeyError, ValueError) as error:
            reply = {"error": f"cannot read the request: {error!r}"}
        # fairboard waits for each answer, so none may stay in a buffer.
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
