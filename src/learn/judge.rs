//! Valuing the ways in which a seat can finish its turn or play, and choosing among them.

use super::math::{exp, uniform};
use super::network::{Network, Reading};
use super::recipe::Aim;
use super::standings::{Standings, WON};
use super::sums::Slate;
use crate::cpu::Cpu;
use crate::game::{Dice, Effects, Game, Grid, Inputs, Next, Outcome, Stream};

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

/// The standings at the end of a game, or of one left unfinished.
#[inline(always)]
pub(super) fn final_standings(outcome: Option<Outcome>, role: Option<Role>) -> Standings {
    match (outcome.and_then(Outcome::winner), role) {
        (winner, Some(Role { seat, aim: Aim::Stall })) => {
            Standings::lead(seat, if winner.is_none() { WON } else { -WON })
        }
        (Some(winner), _) => Standings::lead(winner, WON),
        (None, _) => Standings::LEVEL,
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
    pub(super) desk: &'a mut Desk<G::Action>,
}

impl<G: Inputs> Judge<'_, G> {
    /// The standings without looking ahead. The network is trained on states before chance or after a way.
    pub(super) fn value(&mut self, state: &G::State) -> Standings {
        self.desk.valued += 1;
        if let Next::Over(outcome) = self.game.next(state) {
            return final_standings(Some(outcome), self.role);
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
            if game.apply(&mut between, first).ends_turn() || game.next(&between) != Next::Seat(seat) {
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
    use crate::game::{Configurable, Notation};
    use crate::learn::{Recipe, Trainer};
    use crate::options::Settings;
    use crate::parquet::Parquet;

    /// Every turn of a grid is legal, none is missing, and each has the value that the plain network gives it.
    #[test]
    fn a_grid_agrees_with_going_one_by_one_under_random_options() {
        let mut stream = Stream::new(1);
        let mut desk = Desk::default();
        let mut grids = 0;
        for _ in 0..60 {
            let game = &Parquet::with_settings(&Settings::random(Parquet::ABOUT.schema, &mut stream));
            // Weights that integers hold exactly leave little rounding to hide a wrong input behind.
            let mut weights = Trainer::new(game, Recipe::new("parquet", "", 1)).model().network.weights;
            weights.numbers_mut().for_each(|weight| *weight = (*weight * 181.0).round() / 181.0);
            let network = &Network::new(weights);
            let mut state = game.start(stream.below(2));
            for _ in 0..300 {
                let Next::Seat(seat) = game.next(&state) else { break };
                let mut judge = Judge { game, network, role: None, desk: &mut desk };
                let [mut quick, mut plain] = [Vec::new(), Vec::new()];
                if stream.happens(0.3) && judge.choices_by_grid(&state, seat, f32::INFINITY, &mut quick).is_some() {
                    judge.choices_one_by_one(&state, seat, &mut plain);
                    let position = game.write_position(&state);
                    for choice in &quick {
                        let same = plain.iter().find(|other| other.way == choice.way).expect(&position);
                        assert!((same.odds - choice.odds).abs() < 0.04, "{position}: {same:?} and {choice:?}");
                    }
                    let ends: Vec<_> = quick.iter().map(|choice| choice.way.after(game, &state)).collect();
                    let found = |choice: &Choice<_>| ends.contains(&choice.way.after(game, &state));
                    assert!(quick.iter().any(|choice| choice.odds >= WON) || plain.iter().all(found), "{position}");
                    grids += 1;
                }
                let action = game.random_action(&state, stream.draw()).unwrap();
                game.apply(&mut state, action);
            }
        }
        assert!(grids > 500, "{grids}");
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
