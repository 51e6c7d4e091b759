//! Valuing the ways in which a seat can finish its turn or play, and choosing among them.

use super::math::{exp, uniform};
use super::network::{Network, Reading};
use super::recipe::Aim;
use super::standings::{Standings, WON};
use super::sums::Slate;
use crate::cpu::Cpu;
use crate::game::{Dice, Effects, Game, Grid, Inputs, Next, Outcome, Stake, Stream, side_of};

/// An action, and a second if the same seat goes on within its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way<A> {
    pub(crate) first: A,
    pub(crate) second: Option<A>,
}

impl<A: Copy> Way<A> {
    /// Plays the actions, and gives the effects of the last.
    #[inline(always)]
    pub(super) fn apply<G: Game<Action = A>>(self, game: &G, state: &mut G::State) -> Effects {
        let effects = game.apply(state, self.first);
        self.second.map_or(effects, |second| game.apply(state, second))
    }

    #[inline(always)]
    pub(super) fn after<G: Game<Action = A>>(self, game: &G, state: &G::State) -> G::State {
        let mut after = state.clone();
        self.apply(game, &mut after);
        after
    }
}

/// A way, and the log-odds that its player wins after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice<A> {
    pub(super) way: Way<A>,
    pub(super) odds: f32,
}

/// The seat that plays a best reply, and what for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub(super) seat: usize,
    pub(super) aim: Aim,
}

/// The standings once a stake is taken, or in a game left unfinished.
#[inline(always)]
pub(super) fn final_standings<G: Game>(game: &G, state: &G::State, stake: Stake, role: Option<Role>) -> Standings {
    let outcome = if let Next::Over(outcome) = stake.next(game, state) { Some(outcome) } else { None };
    match (outcome.and_then(Outcome::winner), role) {
        (winner, Some(Role { seat, aim: Aim::Stall })) => {
            Standings::lead(seat, if winner.is_none() { WON } else { -WON })
        }
        (Some(winner), _) => Standings::lead(side_of(game, state, winner), WON),
        (None, _) => Standings::level(game, state, stake),
    }
}

/// Who acts as the learner sees it: a side, chance, or no one once the stake is taken.
#[inline(always)]
pub(super) fn next_side<G: Game>(game: &G, state: &G::State, stake: Stake) -> Next {
    match stake.next(game, state) {
        Next::Seat(seat) => Next::Seat(side_of(game, state, seat)),
        other => other,
    }
}

/// Room to work in, which is kept between decisions.
pub(super) struct Desk<A> {
    reading: Reading,
    grid: Grid<A>,
    slate: Slate,
    /// The positions valued so far.
    pub(super) valued: u64,
}

impl<A> Default for Desk<A> {
    fn default() -> Self {
        Desk { reading: Reading::default(), grid: Grid::new(), slate: Slate::default(), valued: 0 }
    }
}

/// A network at work on a game.
pub(super) struct Judge<'a, G: Inputs> {
    pub(super) game: &'a G,
    pub(super) network: &'a Network,
    pub(super) role: Option<Role>,
    pub(super) stake: Stake,
    pub(super) desk: &'a mut Desk<G::Action>,
}

impl<G: Inputs> Judge<'_, G> {
    /// The standings without looking ahead. The network is trained on states before chance or after a way.
    pub(super) fn value(&mut self, state: &G::State) -> Standings {
        self.desk.valued += 1;
        if let Next::Over(_) = self.stake.next(self.game, state) {
            return final_standings(self.game, state, self.stake, self.role);
        }
        Cpu::best().vector(
            #[inline(always)]
            || self.desk.reading.read(&self.network.weights, self.game, state, self.role.map(|role| role.seat)),
        )
    }

    /// The standings after one of a seat's choices.
    #[inline(always)]
    pub(super) fn value_of(&mut self, state: &G::State, seat: usize, choice: Choice<G::Action>) -> Standings {
        match self.game.seats() {
            2 => Standings::lead(seat, choice.odds),
            _ => self.value(&choice.way.after(self.game, state)),
        }
    }

    /// Adds the deciding seat's choices to a list, and gives the standings after the best. Those that are
    /// more than `reach` worse in log-odds may be left out, and so may all others where one wins at once.
    pub(super) fn choices(
        &mut self,
        state: &G::State,
        seat: usize,
        reach: f32,
        list: &mut Vec<Choice<G::Action>>,
    ) -> Standings {
        let from_grid = Cpu::best().vector(
            #[inline(always)]
            || self.choices_by_grid(state, seat, reach, list),
        );
        from_grid.unwrap_or_else(|| self.choices_one_by_one(state, seat, list))
    }

    #[inline(always)]
    fn choices_by_grid(
        &mut self,
        state: &G::State,
        seat: usize,
        reach: f32,
        list: &mut Vec<Choice<G::Action>>,
    ) -> Option<Standings> {
        let sums = self.network.sums.as_ref()?;
        self.desk.grid.clear();
        if !self.game.grid(state, &mut self.desk.grid) {
            return None;
        }
        let mut best = f32::MIN;
        while let Some((first, second)) = self.desk.grid.others.pop() {
            let way = Way { first, second };
            let odds = self.value(&way.after(self.game, state)).odds(seat, 2);
            list.push(Choice { way, odds });
            best = best.max(odds);
        }
        if best < WON {
            self.desk.valued +=
                self.desk.grid.rows.iter().map(|(_, partners)| u64::from(partners.count_ones())).sum::<u64>();
            let replies = self.role.is_some_and(|role| role.seat != seat);
            sums.value(
                &self.desk.grid,
                replies,
                reach,
                &mut self.desk.slate,
                #[inline(always)]
                |first, second, standing| {
                    list.push(Choice { way: Way { first, second: Some(second) }, odds: -standing });
                    best = if -standing > best { -standing } else { best };
                },
            );
        }
        Some(Standings::lead(seat, best))
    }

    fn choices_one_by_one(&mut self, state: &G::State, seat: usize, list: &mut Vec<Choice<G::Action>>) -> Standings {
        let game = self.game;
        let (stake, decider) = (self.stake, game.next(state));
        let mut best = (f32::MIN, Standings::LEVEL);
        let mut weigh = |way: Way<G::Action>, after: &G::State| {
            let standings = self.value(after);
            let odds = standings.odds(seat, game.seats());
            list.push(Choice { way, odds });
            if odds > best.0 {
                best = (odds, standings);
            }
        };
        game.actions(state, |first| {
            let mut between = state.clone();
            if game.apply(&mut between, first).ends_turn() || stake.next(game, &between) != decider {
                return weigh(Way { first, second: None }, &between);
            }
            game.actions(&between, |second| {
                let mut after = between.clone();
                game.apply(&mut after, second);
                weigh(Way { first, second: Some(second) }, &after);
            });
        });
        best.1
    }
}

/// How much worse than the best a choice may be, in log-odds, and still be picked.
#[inline(always)]
pub(super) fn reach(temperature: f32) -> f32 {
    5.0 * temperature
}

/// Picks from a list by a softmax over the log-odds. `best` must be the highest of them.
pub(super) fn pick<A: Copy>(list: &[Choice<A>], best: f32, temperature: f32, stream: &mut Stream) -> Choice<A> {
    let sharpness = 1.0 / temperature.max(1e-6);
    // Drawing until one is accepted takes fewer exponentials than weighing them all.
    loop {
        let choice = list[stream.below(list.len())];
        let loss = best - choice.odds;
        if loss <= 0.0 || loss <= reach(temperature) && uniform(stream.draw()) < exp(-loss * sharpness) {
            return choice;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Amended, Configurable, Notation};
    use crate::learn::{Recipe, Trainer};
    use crate::options::Settings;
    use crate::parquet::Parquet;

    /// Every turn of a grid is legal, none is missing, and each has the value that the plain network gives it.
    /// Gives the number of grids compared.
    fn compare_grids<G: Inputs + Notation>(game: &G, stream: &mut Stream) -> usize {
        // Large input weights that integers hold exactly, and small output weights, leave little rounding to hide a
        // wrong input behind.
        let mut weights = Trainer::new(game, Recipe::new("parquet", "", 1)).model().network.weights;
        weights.numbers_mut().for_each(|weight| *weight = (*weight * 362.0).round() / 181.0);
        weights.sharpen(0.25);
        let network = &Network::new(weights);
        let mut judge = Judge { game, network, role: None, stake: Stake::FIRST, desk: &mut Desk::default() };
        let mut state = game.start(stream.below(2));
        let mut grids = 0;
        for step in 0..300 {
            let Next::Seat(seat) = next_side(game, &state, Stake::FIRST) else { break };
            let [mut quick, mut plain] = [Vec::new(), Vec::new()];
            let is_tried = step < 12 || stream.happens(0.3);
            if is_tried && judge.choices_by_grid(&state, seat, f32::INFINITY, &mut quick).is_some() {
                judge.choices_one_by_one(&state, seat, &mut plain);
                let position = game.write_position(&state);
                for choice in &quick {
                    let same = plain.iter().find(|other| other.way == choice.way).expect(&position);
                    assert!((same.odds - choice.odds).abs() < 0.04, "{position}: {} and {}", same.odds, choice.odds);
                }
                let ends: Vec<_> = quick.iter().map(|choice| choice.way.after(game, &state)).collect();
                // A grid leaves out the turns that make a restriction yield.
                let found = |choice: &Choice<_>| {
                    let mut after = state.clone();
                    choice.way.apply(game, &mut after).count(Parquet::EVENTS.len()) > 0 || ends.contains(&after)
                };
                assert!(quick.iter().any(|choice| choice.odds >= WON) || plain.iter().all(found), "{position}");
                grids += 1;
            }
            let action = game.random_action(&state, stream.draw()).unwrap();
            game.apply(&mut state, action);
        }
        grids
    }

    #[test]
    fn a_grid_agrees_with_going_one_by_one_under_random_options() {
        let stream = &mut Stream::new(1);
        let under_any =
            |_| compare_grids(&Parquet::with_settings(&Settings::random(Parquet::ABOUT.schema, stream)), stream);
        assert!((0..60).map(under_any).sum::<usize>() > 500);
    }

    #[test]
    fn a_grid_agrees_with_going_one_by_one_under_restrictions() {
        let stream = &mut Stream::new(1);
        let restrictions = [
            "leap after leap",
            "leap by first on rounds 2-4",
            "goal-void or a3-b3 by second",
            "step by yellow after goal-void or unstack",
            "leap-sideways from turn 5 after step",
        ];
        for (restriction, swap) in restrictions.into_iter().flat_map(|one| [(one, "off"), (one, "on")]) {
            let settings = Settings::from_pairs(Parquet::ABOUT.schema, &[("forbid", restriction), ("swap", swap)]);
            let game = Amended::<Parquet>::with_settings(&settings.unwrap());
            let grids: usize = (0..3).map(|_| compare_grids(&game, stream)).sum();
            assert!(grids > 20, "{restriction}: {grids}");
        }
    }

    #[test]
    fn picks_follow_the_softmax() {
        let list = [0.0, -0.1, -0.2, -5.0].map(|odds| Choice { way: Way { first: (), second: None }, odds });
        let mut stream = Stream::new(1);
        let picks: Vec<f32> = (0..20_000).map(|_| pick(&list, 0.0, 0.1, &mut stream).odds).collect();
        // 1, 1/e and 1/e² as shares of their sum.
        for (choice, share) in list.iter().zip([0.665, 0.245, 0.090, 0.0]) {
            let count = picks.iter().filter(|&&odds| odds == choice.odds).count();
            assert!((count as f32 / 20_000.0 - share).abs() < 0.012, "{count}");
        }
    }
}
