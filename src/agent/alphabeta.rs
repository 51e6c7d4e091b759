//! Alpha-beta search, for two players and no dice: iterative deepening, move ordering and a transposition table.
//!
//! Depth counts actions, and a seat may act twice running, so a value changes sign only when the seat does.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Agent, shuffled};
use crate::game::{Dice, Evaluate, Next, Stream};
use crate::random::mix;

/// The value of a win, less one for each action on the way to it. Evaluations stay far below.
const WIN: f32 = 10_000.0;
const MAX_DEPTH: u8 = 64;
const DECIDED: f32 = WIN - 2.0 * MAX_DEPTH as f32;

/// Root actions whose values are this close count as tied, and each gets a random bonus up to it. An evaluation is
/// not that exact, and without it self-play would judge a game by the one opening that the weights happen to like.
const TOLERANCE: f32 = 0.03;

/// How many actions of a list are searched to the full depth at once, and from where on the depth is cut twice.
const EARLY: usize = 3;
const LATE: usize = 10;

/// What a search to some depth showed of a state's value, for the seat that acts in it.
#[derive(Clone, Copy)]
struct Entry<Action> {
    key: u64,
    depth: u8,
    at_least: f32,
    at_most: f32,
    best: Action,
}

pub(super) struct AlphaBeta<G: Evaluate> {
    budget: u32,
    /// Whether the agent plays for a game that no one wins, and the seat that it has.
    spoils: bool,
    seat: usize,
    nodes: u32,
    /// Whether the depth cut some line short, so that going deeper could change something.
    cut_short: bool,
    /// Whether the first pass is done.
    has_choice: bool,
    /// Shuffles each list of actions. The engine's own order differs between the colours, and reductions would turn
    /// that into an advantage for one of them.
    shuffler: Stream,
    /// Gives each game its own collisions in the table, for the same reason.
    salt: Option<u64>,
    table: Vec<Option<Entry<G::Action>>>,
    /// The sequel to the chosen action, where the seat acts again. A second search would double the cost of a turn
    /// and see only one action further.
    sequel: Option<Entry<G::Action>>,
    /// The action that last refuted a line, at each distance from the root.
    killers: [Option<G::Action>; MAX_DEPTH as usize + 1],
    /// The action lists of the states on the current line, end to end, each action with its priority.
    stack: Vec<(i32, G::Action)>,
}

impl<G: Evaluate> Agent<G> for AlphaBeta<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        let sequel = self.sequel.take().filter(|entry| entry.key == self.key(state));
        if let Some(entry) = sequel.filter(|entry| game.legal(state).contains(&entry.best)) {
            return entry.best;
        }
        self.shuffler = Stream::new(stream.draw().into());
        self.salt.get_or_insert_with(|| stream.draw().into());
        let bonus = |action| (action, TOLERANCE * stream.below(1024) as f32 / 1024.0);
        let mut actions: Vec<(G::Action, f32)> =
            shuffled(game, state, &mut self.shuffler).into_iter().map(bonus).collect();
        (self.nodes, self.seat) = (0, seat);
        for depth in 1..=MAX_DEPTH {
            let mut best = -WIN;
            (self.cut_short, self.has_choice) = (false, depth > 1);
            // The best so far is searched first, so an unfinished pass can only improve on the one before.
            for index in 0..actions.len() {
                let (action, bonus) = actions[index];
                let window = Window { depth, ply: 0, alpha: best - bonus, beta: WIN };
                let Some(value) = self.try_action(game, state, seat, action, window, index) else {
                    self.stack.clear();
                    return actions[0].0;
                };
                if value > window.alpha {
                    best = value + bonus;
                    actions[..=index].rotate_right(1);
                    self.sequel = if depth > 1 { self.sequel_to(game, state, action) } else { None };
                }
            }
            if best.abs() > DECIDED || !self.cut_short {
                break;
            }
        }
        actions[0].0
    }
}

/// Where a search stands: the actions still to go, those made since the root, and the values that matter.
#[derive(Clone, Copy)]
struct Window {
    depth: u8,
    ply: u8,
    alpha: f32,
    beta: f32,
}

impl<G: Evaluate> AlphaBeta<G> {
    pub(super) fn new(budget: u32) -> Self {
        let table = vec![None; (budget as usize / 2).next_power_of_two().clamp(64, 1 << 20)];
        AlphaBeta {
            budget,
            spoils: false,
            seat: 0,
            nodes: 0,
            cut_short: false,
            shuffler: Stream::new(0),
            salt: None,
            has_choice: false,
            table,
            sequel: None,
            killers: [None; MAX_DEPTH as usize + 1],
            stack: Vec::new(),
        }
    }

    /// The agent that only holds its opponent back: any win is a loss to it, and a game without one is a win.
    pub(super) fn spoiler(budget: u32) -> Self {
        AlphaBeta { spoils: true, ..AlphaBeta::new(budget) }
    }

    fn key(&self, state: &G::State) -> u64 {
        mix(FxBuildHasher.hash_one(state) ^ self.salt.unwrap_or(0))
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.table.len() - 1)
    }

    fn look_up(&self, key: u64) -> Option<Entry<G::Action>> {
        self.table[self.slot(key)].filter(|entry| entry.key == key)
    }

    /// What the search of a root action has just left in the table, if the agent's own seat acts next.
    fn sequel_to(&self, game: &G, state: &G::State, action: G::Action) -> Option<Entry<G::Action>> {
        let mut after = state.clone();
        game.apply(&mut after, action);
        self.look_up(self.key(&after)).filter(|_| game.next(&after) == Next::Seat(self.seat))
    }

    /// The value to `seat` of playing `action`, or `None` once the budget is spent. The first pass is always finished.
    #[inline]
    fn after(&mut self, game: &G, state: &G::State, seat: usize, action: G::Action, window: Window) -> Option<f32> {
        if self.nodes >= self.budget && self.has_choice {
            return None;
        }
        self.nodes += 1;
        let mut after = state.clone();
        game.apply(&mut after, action);
        let Window { depth, ply, alpha, beta } = Window { depth: window.depth - 1, ply: window.ply + 1, ..window };
        let to_spoiler = |value: f32| if seat == self.seat { value } else { -value };
        match game.next(&after) {
            Next::Over(outcome) if self.spoils => {
                Some(to_spoiler(if outcome.winner().is_none() { WIN - f32::from(ply) } else { f32::from(ply) - WIN }))
            }
            Next::Over(outcome) => {
                let win = WIN - f32::from(ply);
                Some(outcome.winner().map_or(0.0, |winner| if winner == seat { win } else { -win }))
            }
            Next::Seat(next) if depth > 0 && next == seat => {
                self.search(game, &after, next, Window { depth, ply, alpha, beta })
            }
            Next::Seat(next) if depth > 0 => {
                self.search(game, &after, next, Window { depth, ply, alpha: -beta, beta: -alpha }).map(|value| -value)
            }
            _ => {
                let standings = game.evaluate(&after);
                let value = if self.spoils {
                    to_spoiler(-standings[1 - self.seat])
                } else {
                    standings[seat] - standings[1 - seat]
                };
                self.cut_short = true;
                Some(value.clamp(-WIN / 2.0, WIN / 2.0))
            }
        }
    }

    /// The same for the action at this place in the order. A late one seldom matters, so it is first asked, at less
    /// depth, only whether it beats the best so far.
    fn try_action(
        &mut self,
        game: &G,
        state: &G::State,
        seat: usize,
        action: G::Action,
        window: Window,
        place: usize,
    ) -> Option<f32> {
        if place >= EARLY && window.depth >= 2 {
            let depth = window.depth - 1 - u8::from(place >= LATE && window.depth >= 5);
            let value =
                self.after(game, state, seat, action, Window { depth, beta: window.alpha.next_up(), ..window })?;
            if value <= window.alpha {
                return Some(value);
            }
        }
        self.after(game, state, seat, action, window)
    }

    fn search(&mut self, game: &G, state: &G::State, seat: usize, window: Window) -> Option<f32> {
        let Window { depth, ply, alpha, beta } = window;
        let key = self.key(state);
        let (slot, known) = (self.slot(key), self.look_up(key));
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let (at_least, at_most) =
                (shift_win(entry.at_least, -f32::from(ply)), shift_win(entry.at_most, -f32::from(ply)));
            if at_least >= beta || at_most <= alpha || at_least == at_most {
                self.cut_short = true;
                return Some(if at_most <= alpha { at_most } else { at_least });
            }
        }

        let (base, killer) = (self.stack.len(), self.killers[usize::from(ply)]);
        game.actions(state, |action| {
            let proven =
                2 * i32::from(known.is_some_and(|entry| entry.best == action)) + i32::from(killer == Some(action));
            self.stack.push((game.promise(state, action).saturating_add(proven << 20), action));
            let newest = self.stack.len() - 1;
            self.stack.swap(newest, base + self.shuffler.below(newest - base + 1));
        });
        let (end, mut best) = (self.stack.len(), (f32::MIN, self.stack[base].1));
        for index in base..end {
            // Most lists are cut off early, so they are sorted only as far as they are read.
            let first = (index..end).min_by_key(|&other| Reverse(self.stack[other].0)).unwrap_or(index);
            self.stack.swap(index, first);
            let (action, window) = (self.stack[index].1, Window { alpha: alpha.max(best.0), ..window });
            let value = self.try_action(game, state, seat, action, window, index - base)?;
            if value > best.0 {
                best = (value, action);
            }
            if value >= beta {
                self.killers[usize::from(ply)] = Some(action);
                break;
            }
        }
        self.stack.truncate(base);

        let stored = shift_win(best.0, ply.into());
        let (at_least, at_most) =
            (if best.0 > alpha { stored } else { f32::MIN }, if best.0 < beta { stored } else { f32::MAX });
        self.table[slot] = Some(Entry { key, depth, at_least, at_most, best: best.1 });
        Some(best.0)
    }
}

/// Brings a win or a loss so many actions nearer: the table counts from its own state, the search from the root.
fn shift_win(value: f32, actions: f32) -> f32 {
    if value.abs() > DECIDED { value + value.signum() * actions } else { value }
}
