//! Playing games to learn from, and what each of their positions should have been worth.

use super::judge::{Choice, Desk, Judge, Role, final_standings, pick};
use super::network::Network;
use super::standings::Shares;
use crate::game::{Dice, Game, Inputs, MAX_SEATS, Next, Outcome, Stream, Tuning};

/// One game's decisions of a fixed opponent: a legal action for a state, the deciding seat and a random stream.
pub type Decider<'a, G> = Box<dyn FnMut(&<G as Game>::State, usize, &mut Stream) -> <G as Game>::Action + 'a>;

/// A fixed opponent, which gives a [`Decider`] for each seat of each game.
pub type Opponent<'a, G> = dyn Fn() -> Decider<'a, G> + Sync + 'a;

/// A game is also left unfinished after this many decisions and rolls for each turn of the limit.
const STEPS_A_TURN: u32 = 64;

/// A position to learn from.
pub(super) struct Lesson<State> {
    pub(super) state: State,
    pub(super) target: Shares,
    pub(super) replier: Option<usize>,
}

/// What the network thought of a position, and of the best that could have been chosen in its place.
struct Opinion {
    chosen: Shares,
    best: Shares,
}

/// A game in progress.
struct Sitting<'a, G: Game> {
    game: &'a G,
    state: G::State,
    dice: Stream,
    turns: u32,
    steps: u32,
    max_turns: u32,
}

impl<'a, G: Game> Sitting<'a, G> {
    /// A game after its draw for first player, and half of the time after some random actions.
    fn new(game: &'a G, tuning: &Tuning, seed: u64) -> Self {
        let mut dice = Stream::new(seed);
        let state = game.start(game.draw_first(&mut dice));
        let mut sitting = Sitting { game, state, dice, turns: 0, steps: 0, max_turns: tuning.max_turns };
        if sitting.dice.below(2) == 0 {
            (0..sitting.dice.below(tuning.random_opening as usize + 1)).for_each(|_| sitting.play_at_random());
        }
        sitting
    }

    /// Who acts, or how the game ended: `None` at the limit.
    fn next(&mut self) -> Result<Option<usize>, Option<Outcome>> {
        self.steps += 1;
        match self.game.next(&self.state) {
            Next::Over(outcome) => Err(Some(outcome)),
            _ if self.turns >= self.max_turns || self.steps / STEPS_A_TURN > self.max_turns => Err(None),
            Next::Chance => Ok(None),
            Next::Seat(seat) => Ok(Some(seat)),
        }
    }

    /// Plays an action, and says whether it ended a turn.
    fn play(&mut self, action: G::Action) -> bool {
        let ends_turn = self.game.apply(&mut self.state, action).ends_turn();
        self.turns += u32::from(ends_turn);
        ends_turn
    }

    fn play_at_random(&mut self) {
        if let Some(action) = self.game.random_action(&self.state, self.dice.draw()) {
            self.play(action);
        }
    }

    fn take(&mut self, choice: Choice<G::Action>) {
        self.turns += u32::from(choice.way.apply(self.game, &mut self.state).ends_turn());
    }
}

/// Plays games for a trainer, and keeps its room to work in between them.
pub(super) struct Table<'a, G: Inputs> {
    game: &'a G,
    tuning: Tuning,
    desk: Desk<G::Action>,
    choices: Vec<Choice<G::Action>>,
    opinions: Vec<Opinion>,
}

impl<'a, G: Inputs> Table<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        Table { game, tuning: game.tuning(), desk: Desk::default(), choices: Vec::new(), opinions: Vec::new() }
    }

    /// Plays a game of self-play, or one in a role against an opponent. Gives its lessons and the final shares.
    pub(super) fn practise(
        &mut self,
        network: &Network,
        against: Option<(Role, &Opponent<'_, G>)>,
        seed: u64,
    ) -> (Vec<Lesson<G::State>>, Shares) {
        let (game, seats, role) = (self.game, self.game.seats(), against.map(|(role, _)| role));
        let mut rivals: Vec<Option<Decider<G>>> = (0..seats)
            .map(|seat| against.filter(|(role, _)| role.seat != seat).map(|(_, opponent)| opponent()))
            .collect();
        let mut judge = Judge { game, network, role, desk: &mut self.desk };
        let (mut sitting, mut stream) = (Sitting::new(game, &self.tuning, seed), Stream::new(!seed));
        let mut lessons = Vec::with_capacity(self.opinions.len());
        self.opinions.clear();
        let outcome = loop {
            let (chosen, best) = match sitting.next() {
                Err(outcome) => break outcome,
                Ok(None) => {
                    sitting.play_at_random();
                    if game.next(&sitting.state) != Next::Chance {
                        continue;
                    }
                    (judge.value(&sitting.state), None)
                }
                Ok(Some(seat)) => match &mut rivals[seat] {
                    Some(decide) => {
                        let action = decide(&sitting.state, seat, &mut stream);
                        if !sitting.play(action) && game.next(&sitting.state) == Next::Seat(seat) {
                            continue;
                        }
                        (judge.value(&sitting.state), None)
                    }
                    None => {
                        self.choices.clear();
                        let best = judge.choices(&sitting.state, seat, &mut self.choices);
                        let odds = best.odds(seat, seats);
                        let choice = pick(&mut self.choices, odds, self.tuning.exploration, &mut stream);
                        let worse = (choice.odds < odds).then(|| judge.value_of(&sitting.state, seat, choice));
                        sitting.take(choice);
                        worse.map_or((best, None), |chosen| (chosen, Some(best)))
                    }
                },
            };
            let chosen = chosen.chances(seats);
            self.opinions.push(Opinion { chosen, best: best.map_or(chosen, |best| best.chances(seats)) });
            let replier = role.map(|role| role.seat);
            lessons.push(Lesson { state: sitting.state.clone(), target: [0.0; MAX_SEATS], replier });
        };
        let result = final_standings(outcome, role).chances(seats);
        self.set_targets(&mut lessons, result);
        if outcome.is_some() {
            lessons.pop_if(|last| matches!(game.next(&last.state), Next::Over(_)));
        }
        (lessons, result)
    }

    /// TD(λ) from the end backwards. A position is worth the best choice that followed it, corrected by how the
    /// choice that was taken turned out, so that exploring does not count against it.
    fn set_targets(&self, lessons: &mut [Lesson<G::State>], result: Shares) {
        let mut target = result;
        for (lesson, opinion) in lessons.iter_mut().zip(&self.opinions).rev() {
            lesson.target = target;
            target = std::array::from_fn(|seat| {
                (opinion.best[seat] + self.tuning.lambda * (target[seat] - opinion.chosen[seat])).clamp(0.0, 1.0)
            });
        }
    }

    /// The mean share of one network among copies of another, over a game in each seat with the same start and dice.
    pub(super) fn compare(&mut self, one: &Network, others: &Network, seed: u64) -> f64 {
        let (game, seats) = (self.game, self.game.seats());
        let share = |own: usize| {
            let (mut sitting, mut stream) = (Sitting::new(game, &self.tuning, seed), Stream::new(!seed));
            loop {
                match sitting.next() {
                    Err(outcome) => return f64::from(final_standings(outcome, None).chances(seats)[own]),
                    Ok(None) => sitting.play_at_random(),
                    Ok(Some(seat)) => {
                        let network = if seat == own { one } else { others };
                        let mut judge = Judge { game, network, role: None, desk: &mut self.desk };
                        self.choices.clear();
                        let best = judge.choices(&sitting.state, seat, &mut self.choices).odds(seat, seats);
                        sitting.take(pick(&mut self.choices, best, self.tuning.temperature, &mut stream));
                    }
                }
            }
        };
        (0..seats).map(share).sum::<f64>() / seats as f64
    }
}
