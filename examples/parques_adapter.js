#!/usr/bin/env node
// The rules of a small Parqués server, and the adapter that lets fairboard question them.
//
//     fairboard conform parques -- node examples/parques_adapter.js
//
// Like many servers, it has no huffs and lets a third double be played as any other. `conform` finds that dialect.
// To check a server of your own, keep the adapter and require your rules in place of these.

// ---- The server's rules. A token is the steps that it has made from its start square. ----

const COLOURS = ["red", "green", "yellow", "blue"];
const [JAIL, LAST_TRACK, HOME] = [-1, 63, 71];

const square = (colour, token) =>
  token > JAIL && token <= LAST_TRACK ? ((17 * COLOURS.indexOf(colour) + token) % 68) + 1 : null;

/** Each play is a list of [the token's index, where it goes]. */
function legalPlays({ tokens, turn, dice: [high, low] }) {
  const mine = tokens[turn];
  const jailed = [...mine.keys()].filter((i) => mine[i] === JAIL);
  if (high === low && jailed.length) return [jailed.slice(0, high === 1 || high === 6 ? 4 : 2).map((i) => [i, 0])];
  const moves = (steps) => mine.flatMap((at, i) => (at > JAIL && at + steps <= HOME ? [[i, at + steps]] : []));
  const splits = moves(high).flatMap((one) => moves(low).flatMap((other) => (one[0] === other[0] ? [] : [[one, other]])));
  const alone = (steps) => moves(steps).map((move) => [move]);
  return [[...alone(high + low), ...splits], [...alone(high), ...alone(low)], [[]]].find((plays) => plays.length);
}

function play(game, moves) {
  const { turn, dice, failed, doubles } = game;
  const tokens = structuredClone(game.tokens);
  const colours = Object.keys(tokens);
  for (const [i, to] of moves) {
    tokens[turn][i] = to;
    const landed = square(turn, to);
    if (!landed || [1, 8, 13].includes(landed % 17)) continue;
    for (const rival of colours.filter((colour) => colour !== turn)) {
      tokens[rival] = tokens[rival].map((at) => (square(rival, at) === landed ? JAIL : at));
    }
  }
  if (tokens[turn].every((at) => at === HOME)) return { tokens, winner: turn };
  if (dice[0] === dice[1]) return { tokens, turn, doubles: Math.min(doubles + 1, 2) };
  if (tokens[turn].every((at) => at === JAIL) && !doubles && failed < 2) return { tokens, turn, failed: failed + 1 };
  return { tokens, turn: colours[(colours.indexOf(turn) + 1) % colours.length] };
}

// ---- The adapter ----

const name = (colour, at) =>
  at === JAIL ? "jail" : at === HOME ? "home" : String(square(colour, at) ?? `h${at - LAST_TRACK}`);
const PLACES = Array.from({ length: HOME - JAIL + 1 }, (_, i) => JAIL + i);

function read(position) {
  if (/\*|ask=/.test(position)) throw new Error("this server has no huffs");
  const fields = Object.fromEntries(position.split(" ").map((field) => field.split("=")));
  const hand = (colour) => fields[colour].split(",").map((word) => PLACES.find((at) => name(colour, at) === word));
  const tokens = Object.fromEntries(COLOURS.filter((colour) => colour in fields).map((colour) => [colour, hand(colour)]));
  const { turn, winner, roll, failed = 0, doubles = 0 } = fields;
  return { tokens, turn, winner, dice: roll?.split("-").map(Number), failed: +failed, doubles: +doubles };
}

function write({ tokens, dice, ...fields }) {
  const hands = Object.entries(tokens).map(([colour, hand]) => [colour, hand.map((at) => name(colour, at)).join(",")]);
  const all = [...hands, ...Object.entries(fields), ["roll", dice?.join("-")]];
  return all.flatMap(([key, value]) => (value ? `${key}=${value}` : [])).join(" ");
}

/** An answer may be just the positions that can follow, so the server's moves need no names. */
function answer({ position }) {
  const game = read(position);
  if (game.winner) return { actions: [] };
  if (game.dice) return { actions: legalPlays(game).map((moves) => write(play(game, moves))) };
  const faces = [1, 2, 3, 4, 5, 6];
  return { actions: faces.flatMap((high) => faces.slice(0, high).map((low) => write({ ...game, dice: [high, low] }))) };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    try {
      console.log(JSON.stringify(answer(JSON.parse(line))));
    } catch (error) {
      console.log(JSON.stringify({ error: error.message }));
    }
  });
