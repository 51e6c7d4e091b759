//! What a judge makes of a game: each player's chances after every action, the luck of each roll and the cost of each
//! play. Both are measured as backgammon programs do, with the judge's best play after every roll.
//!
//! Figures are the players', each under the seat in which it began, so that an exchange of colours changes nothing.

use crate::agent::ValueFn;
use crate::game::{Game, MAX_SEATS, Next};

/// A number for each player.
pub(super) type Chances = [f32; MAX_SEATS];

/// How many decisions of one turn are looked through before the judge is asked.
const DEPTH: u32 = 2;

/// How many forced turns in a row are played before the judge is asked. A game may have no end of them.
const MAX_FORCED: usize = 16;

/// One action under review.
pub(super) struct Assessment<A> {
    pub(super) chances: Chances,
    /// The chances less those after an average roll, or after the best play.
    pub(super) swing: Chances,
    /// The best play, if the action was a decision and another.
    pub(super) better: Option<A>,
}

pub(super) struct Review<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) judge: &'a ValueFn<G>,
}

impl<G: Game> Review<'_, G> {
    pub(super) fn start(&self, state: &G::State) -> Chances {
        self.ahead(state, DEPTH)
    }

    pub(super) fn of(&self, state: &G::State, action: G::Action) -> Assessment<G::Action> {
        let game = self.game;
        let after = |action| self.after(state, action, DEPTH);
        let (chances, expected, better) = if let Next::Seat(seat) = game.next(state) {
            let (best, expected) = self.best(state, seat, DEPTH);
            (self.after(state, action, DEPTH - 1), expected, Some(best).filter(|&best| best != action))
        } else {
            let rolls = game.legal(state);
            let total: u32 = rolls.iter().map(|&roll| game.weight(state, roll)).sum();
            let mut mean = [0.0; MAX_SEATS];
            for roll in rolls {
                let weight = game.weight(state, roll) as f32 / total as f32;
                mean.iter_mut().zip(after(roll)).for_each(|(mean, chance)| *mean += weight * chance);
            }
            (after(action), mean, None)
        };
        Assessment { chances, swing: std::array::from_fn(|player| chances[player] - expected[player]), better }
    }

    /// The chances in a state, once up to `depth` decisions that are left of the turn have been made well.
    fn ahead(&self, state: &G::State, depth: u32) -> Chances {
        match self.game.next(state) {
            Next::Seat(seat) if depth > 0 => self.best(state, seat, depth).1,
            _ => self.judged(&self.past_forced_turns(state)),
        }
    }

    /// The state after any turns that are one forced action, such as a pass. A judge would credit the player to act
    /// with a turn that they cannot use, and so charge an error to the play that left them none.
    fn past_forced_turns(&self, state: &G::State) -> G::State {
        let game = self.game;
        let mut state = state.clone();
        for _ in 0..MAX_FORCED {
            if !matches!(game.next(&state), Next::Seat(_)) || game.count_actions(&state) != 1 {
                break;
            }
            let mut after = state.clone();
            if !game.apply(&mut after, game.legal(&state)[0]).ends_turn() {
                break;
            }
            state = after;
        }
        state
    }

    fn best(&self, state: &G::State, seat: usize, depth: u32) -> (G::Action, Chances) {
        let player = self.game.began_in(state, seat);
        let options = self.game.legal(state).into_iter().map(|action| (action, self.after(state, action, depth - 1)));
        options.max_by(|one, other| one.1[player].total_cmp(&other.1[player])).expect("a seat that decides can act")
    }

    fn after(&self, state: &G::State, action: G::Action, depth: u32) -> Chances {
        let mut after = state.clone();
        let ends_turn = self.game.apply(&mut after, action).ends_turn();
        self.ahead(&after, if ends_turn { 0 } else { depth })
    }

    /// Partners each get their team's chance. Once first place is taken, nothing is left to judge.
    fn judged(&self, state: &G::State) -> Chances {
        let game = self.game;
        let seats = || 0..game.seats();
        let shares = match seats().find(|&seat| game.place(state, seat) == Some(1)) {
            Some(winner) => std::array::from_fn(|seat| f32::from(u8::from(seat == winner))),
            None => (self.judge)(game, state),
        };
        let total: f32 = shares[..game.seats()].iter().sum();
        let mut chances = [0.0; MAX_SEATS];
        for seat in seats() {
            let partners = seats().filter(|&other| game.team(other) == game.team(seat));
            chances[game.began_in(state, seat)] = partners.map(|partner| shares[partner]).sum::<f32>() / total;
        }
        chances
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::Notation;
    use crate::parques::Parques;

    /// The finding on an action, by a judge who calls every unfinished game even.
    fn assessment(position: &str, action: &str) -> ([f32; 2], f32, Option<String>) {
        let game = Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap();
        let judge: ValueFn<Parques> = Arc::new(|game, state| match game.next(state) {
            Next::Over(outcome) => std::array::from_fn(|seat| f32::from(u8::from(outcome.is_won_by(seat)))),
            _ => [0.5; MAX_SEATS],
        });
        let state = game.read_position(position).unwrap();
        let found = Review { game: &game, judge: &judge }.of(&state, game.read_action(action).unwrap());
        ([found.chances[0], found.chances[1]], found.swing[0], found.better.map(|best| game.write_action(best)))
    }

    #[test]
    fn a_roll_is_as_lucky_as_it_is_better_than_the_average_of_the_36() {
        // One step from home, the 11 rolls in 36 that show a one win at once.
        let mean = 0.5 + 0.5 * 11.0 / 36.0;
        let (chances, luck, _) = assessment("red=h7 yellow=40 turn=red", "6-1");
        assert!(chances == [1.0, 0.0] && (luck - (1.0 - mean)).abs() < 1e-6, "{chances:?} {luck}");
        let (_, luck, _) = assessment("red=h7 yellow=40 turn=red", "6-5");
        assert!((luck - (0.5 - mean)).abs() < 1e-6, "{luck}");
    }

    #[test]
    fn a_play_costs_what_the_best_would_have_given() {
        let position = "red=h5 yellow=40 turn=red roll=3-1";
        assert_eq!(assessment(position, "h5+1"), ([0.5, 0.5], -0.5, Some("h5+3".to_owned())));
        assert_eq!(assessment(position, "h5+3"), ([1.0, 0.0], 0.0, None));
    }
}
