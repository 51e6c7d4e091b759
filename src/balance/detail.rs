//! The measures that need a look at every action, and so are taken on a sample of the games.

use serde::{Deserialize, Serialize};

use crate::game::{Event, Game, MAX_SEATS, Next, Record};
use crate::stats::{Moments, Ratio};

/// How many of a run's first games are looked at closely.
pub(crate) const SAMPLE: u64 = 2000;

/// Each seat's chance of winning, by the game's evaluation.
pub(super) type Judge<G> = fn(&G, &<G as Game>::State) -> [f32; MAX_SEATS];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Detail {
    /// Each event's count in a game.
    pub(super) events: Vec<Moments>,
    /// Legal actions, and forced decisions, to decisions.
    pub(super) choices: Ratio,
    pub(super) forced: Ratio,
    pub(super) lead_changes: Moments,
    /// For each game that was won: 1 if the winner had been far behind.
    pub(super) comebacks: Moments,
}

impl Detail {
    /// Counts the game that `play` plays, which must show each action with the state before it.
    pub(super) fn watch<G: Game>(
        &mut self,
        game: &G,
        judge: Option<Judge<G>>,
        play: impl FnOnce(&mut dyn FnMut(&G::State, G::Action)) -> Record,
    ) -> Record {
        let (mut events, mut decisions, mut choices, mut forced) = ([0u32; Event::MAX], 0u32, 0u32, 0u32);
        let (mut leader, mut lead_changes, mut worst) = (None, 0, [1f32; MAX_SEATS]);
        let record = play(&mut |state, action| {
            if let Next::Seat(_) = game.next(state) {
                let count = game.count_actions(state);
                (decisions, choices) = (decisions.saturating_add(1), choices.saturating_add(count));
                forced += u32::from(count == 1);
            }
            let mut after = state.clone();
            let effects = game.apply(&mut after, action);
            (0..).zip(&mut events).for_each(|(event, count)| *count += u32::from(effects.count(event)));
            if let Some(judge) = judge.filter(|_| effects.ends_turn()) {
                let chances = &judge(game, &after)[..game.seats()];
                worst.iter_mut().zip(chances).for_each(|(worst, &chance)| *worst = worst.min(chance));
                let clear = clear_leader(chances);
                lead_changes += u32::from(clear.is_some() && leader.is_some() && clear != leader);
                leader = clear.or(leader);
            }
        });
        self.events.resize(G::EVENTS.len().min(Event::MAX), Moments::default());
        self.events.iter_mut().zip(events).for_each(|(moments, count)| moments.add(count));
        self.choices.add(choices, decisions);
        self.forced.add(forced, decisions);
        if judge.is_some() {
            self.lead_changes.add(lead_changes);
            record
                .winner()
                .into_iter()
                .for_each(|winner| self.comebacks.add((worst[winner] < 0.5 / game.seats() as f32).into()));
        }
        record
    }

    pub(super) fn merge(&mut self, other: &Detail) {
        self.events.resize(self.events.len().max(other.events.len()), Moments::default());
        self.events.iter_mut().zip(&other.events).for_each(|(moments, more)| moments.merge(more));
        self.choices.merge(&other.choices);
        self.forced.merge(&other.forced);
        self.lead_changes.merge(&other.lead_changes);
        self.comebacks.merge(&other.comebacks);
    }
}

/// The seat whose chance is at least a fifth higher than any other's. A close game has no leader, so that the
/// advantage of having the move does not count as a change of lead at every turn.
fn clear_leader(chances: &[f32]) -> Option<usize> {
    (0..chances.len())
        .find(|&seat| (0..chances.len()).all(|other| other == seat || chances[seat] >= 1.2 * chances[other]))
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let judge: Judge<Script> = |_, &turn| {
            let chance = [0.5, 0.6, 0.48, 0.6, 0.2, 0.5, 1.0][turn];
            [chance, 1.0 - chance, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
        };
        let mut detail = Detail::default();
        detail.watch(&Script, Some(judge), |watch| Simulation::new(&Script).watch(0, watch));
        assert_eq!([detail.events[0].sum, detail.lead_changes.sum, detail.comebacks.sum], [12, 2, 1]);
        assert_eq!([detail.choices.above.sum, detail.forced.above.sum, detail.choices.below.sum], [7, 5, 6]);
    }
}
