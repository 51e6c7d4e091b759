//! The measures that need a look at every action, and so are taken on a sample of the games.

use serde::{Deserialize, Serialize};

use crate::agent::ValueFn;
use crate::game::{Event, Game, MAX_SEATS, Next, Record};
use crate::stats::{Moments, Ratio};

/// How many of a run's first games are looked at closely.
pub(crate) const SAMPLE: u64 = 2000;

/// The chance of winning from which a game counts as decided.
const SAFE: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Detail {
    /// Each event's count in a game.
    pub(crate) events: Vec<Moments>,
    /// Legal actions to decisions.
    pub(crate) choices: Ratio,
    /// Forced decisions to decisions.
    pub(crate) forced: Ratio,
    pub(crate) lead_changes: Moments,
    /// For each game that was won: 1 if the winner had been far behind.
    pub(crate) comebacks: Moments,
    /// For each game that was won: the thousandths of its turns that were played before the winner was safe for good.
    #[serde(default, skip_serializing_if = "is_empty")]
    pub(crate) undecided: Moments,
}

fn is_empty(moments: &Moments) -> bool {
    moments.count == 0
}

/// Counts one game as it is played.
pub(super) struct Tracker<'a, G: Game> {
    game: &'a G,
    judge: Option<&'a ValueFn<G>>,
    events: [u32; Event::MAX],
    decisions: u32,
    choices: u32,
    forced: u32,
    leader: Option<usize>,
    lead_changes: u32,
    /// Each player's lowest chance so far, by the seat in which they began.
    worst: [f32; MAX_SEATS],
    turns: u32,
    /// For each player, the latest turn after which they were not safe.
    last_unsafe: [u32; MAX_SEATS],
}

impl<'a, G: Game> Tracker<'a, G> {
    pub(super) fn new(game: &'a G, judge: Option<&'a ValueFn<G>>) -> Self {
        Tracker {
            game,
            judge,
            events: [0; Event::MAX],
            decisions: 0,
            choices: 0,
            forced: 0,
            leader: None,
            lead_changes: 0,
            worst: [1.0; MAX_SEATS],
            turns: 0,
            last_unsafe: [0; MAX_SEATS],
        }
    }

    /// Takes in an action, with the state before it.
    pub(super) fn see(&mut self, state: &G::State, action: G::Action) {
        let game = self.game;
        if let Next::Seat(_) = game.next(state) {
            let count = game.count_actions(state);
            self.decisions = self.decisions.saturating_add(1);
            self.choices = self.choices.saturating_add(count);
            self.forced += u32::from(count == 1);
        }
        let mut after = state.clone();
        let effects = game.apply(&mut after, action);
        (0..).zip(&mut self.events).for_each(|(event, count)| *count += u32::from(effects.count(event)));
        if let Some(judge) = self.judge
            && effects.ends_turn()
        {
            let chances = &chances_of_players(game, judge, &after)[..game.seats()];
            self.worst.iter_mut().zip(chances).for_each(|(worst, &chance)| *worst = worst.min(chance));
            self.turns += 1;
            (0..chances.len())
                .filter(|&seat| chances[seat] < SAFE)
                .for_each(|seat| self.last_unsafe[seat] = self.turns);
            let clear = clear_leader(game, chances);
            self.lead_changes += u32::from(clear.is_some() && self.leader.is_some() && clear != self.leader);
            self.leader = clear.or(self.leader);
        }
    }

    pub(super) fn add_to(self, detail: &mut Detail, record: &Record) {
        detail.events.resize(G::EVENTS.len().min(Event::MAX), Moments::default());
        detail.events.iter_mut().zip(self.events).for_each(|(moments, count)| moments.add(count));
        detail.choices.add(self.choices, self.decisions);
        detail.forced.add(self.forced, self.decisions);
        if self.judge.is_some() {
            detail.lead_changes.add(self.lead_changes);
            if let Some(winner) = record.winner().map(|seat| usize::from(record.began_in[seat])) {
                let sides = (0..self.game.seats()).filter(|&seat| self.game.team(seat) == seat).count();
                detail.comebacks.add((self.worst[winner] < 0.5 / sides as f32).into());
                let deciding = u64::from(self.last_unsafe[winner]) + 1;
                detail.undecided.add((1000 * deciding / u64::from(self.turns.max(1))).min(1000) as u32);
            }
        }
    }
}

impl Detail {
    /// Whether stored measures could be those of a sample of so many games.
    pub(crate) fn is_sound(&self, games: u64) -> bool {
        let mut sums = self.events.iter().chain([&self.lead_changes, &self.comebacks, &self.undecided]);
        sums.all(|sums| sums.count <= games && sums.is_sound())
            && [self.choices, self.forced].iter().all(|ratio| ratio.below.count <= games && ratio.is_sound())
            && self.comebacks.sum <= self.comebacks.count
    }

    pub(crate) fn merge(&mut self, other: &Detail) {
        self.events.resize(self.events.len().max(other.events.len()), Moments::default());
        self.events.iter_mut().zip(&other.events).for_each(|(moments, more)| moments.merge(more));
        self.choices.merge(&other.choices);
        self.forced.merge(&other.forced);
        self.lead_changes.merge(&other.lead_changes);
        self.comebacks.merge(&other.comebacks);
        self.undecided.merge(&other.undecided);
    }

    /// Drops whatever rests on a judge.
    pub(crate) fn forget_judgements(&mut self) {
        [self.lead_changes, self.comebacks, self.undecided] = Default::default();
    }
}

/// The chance that each player's side wins, by the seat in which they began.
fn chances_of_players<G: Game>(game: &G, judge: &ValueFn<G>, state: &G::State) -> [f32; MAX_SEATS] {
    let seats = || 0..game.seats();
    // Once first place is taken, a judge speaks of the places that are left.
    let mut by_seat = match seats().find(|&seat| game.place(state, seat) == Some(1)) {
        Some(winner) => std::array::from_fn(|seat| f32::from(u8::from(seat == winner))),
        None => judge(game, state),
    };
    if seats().any(|seat| game.team(seat) != seat) {
        let total: f32 = by_seat[..game.seats()].iter().sum();
        let of_team = |seat| {
            seats().filter(|&other| game.team(other) == game.team(seat)).map(|other| by_seat[other]).sum::<f32>()
        };
        by_seat = std::array::from_fn(|seat| if seat < game.seats() { of_team(seat) / total } else { 0.0 });
    }
    let mut chances = [0.0; MAX_SEATS];
    seats().for_each(|seat| chances[game.began_in(state, seat)] = by_seat[seat]);
    chances
}

/// The side whose chance is at least a fifth higher than any other's. A close game has no leader, so that the
/// advantage of having the move does not count as a change of lead at every turn.
fn clear_leader<G: Game>(game: &G, chances: &[f32]) -> Option<usize> {
    let is_ahead =
        |seat: usize, other: usize| game.team(other) == game.team(seat) || chances[seat] >= 1.2 * chances[other];
    (0..chances.len()).find(|&seat| (0..chances.len()).all(|other| is_ahead(seat, other)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::ValueFn;
    use crate::game::{Effects, Outcome};
    use crate::sim::Simulation;

    /// Seat 0 makes six one-action turns and wins. Its first has two choices, and the rest are forced.
    struct Script;

    impl Game for Script {
        type State = usize;
        type Action = bool;
        const EVENTS: &'static [Event] = &[Event::new("tick")];

        fn seats(&self) -> usize {
            2
        }
        fn seat_name(&self, _: usize) -> &str {
            ""
        }
        fn start(&self, _: usize) -> usize {
            0
        }
        fn next(&self, &turn: &usize) -> Next {
            if turn == 6 { Next::Over(Outcome::win(0)) } else { Next::Seat(0) }
        }
        fn actions(&self, &turn: &usize, visit: impl FnMut(bool)) {
            [true, false].into_iter().take(if turn == 0 { 2 } else { 1 }).for_each(visit);
        }
        fn apply(&self, turn: &mut usize, _: bool) -> Effects {
            *turn += 1;
            let mut effects = Effects::END_TURN;
            effects.add(0, 2);
            effects
        }
    }

    #[test]
    fn a_scripted_game_is_counted_as_defined() {
        // Seat 0 leads, wobbles within the dead zone, falls far behind, and wins: two changes and a comeback.
        let judge: ValueFn<Script> = std::sync::Arc::new(|_, &turn| {
            let chance = [0.5, 0.6, 0.48, 0.6, 0.2, 0.5, 1.0][turn];
            [chance, 1.0 - chance, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
        });
        let mut detail = Detail::default();
        let mut tracker = Tracker::new(&Script, Some(&judge));
        let record = Simulation::new(&Script).watch(0, |state, action| tracker.see(state, action)).unwrap();
        tracker.add_to(&mut detail, &record);
        assert_eq!([detail.events[0].sum, detail.lead_changes.sum, detail.comebacks.sum], [12, 2, 1]);
        assert_eq!([detail.choices.above.sum, detail.forced.above.sum, detail.choices.below.sum], [7, 5, 6]);
        assert_eq!(detail.undecided.sum, 1000, "only the last turn makes the winner safe");
    }
}
