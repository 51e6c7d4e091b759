//! Playing games to learn from, and what each of their positions should have been worth.

use super::judge::{Choice, Desk, Judge, Role, final_standings, next_side, pick, reach};
use super::math::uniform;
use super::network::Network;
use super::standings::{Shares, Standings};
use crate::game::{Dice, Game, Inputs, MAX_SEATS, Next, Stake, Stream, Tuning, count_sides};

/// One game's decisions of a fixed opponent: a legal action for a state, the deciding seat and a random stream.
pub type Decider<'a, G> = Box<dyn FnMut(&<G as Game>::State, usize, &mut Stream) -> <G as Game>::Action + 'a>;

/// A fixed opponent, which gives a [`Decider`] for each seat of each game.
pub type Opponent<'a, G> = dyn Fn() -> Decider<'a, G> + Sync + 'a;

/// A game is also left unfinished after this many decisions and rolls for each turn of the limit.
const STEPS_A_TURN: u32 = 64;

/// Chances are fitted to games that may last this many times as long as those of training, as users' games do.
const PATIENCE: u32 = 8;

/// A position to learn from.
#[derive(Clone)]
pub(super) struct Lesson<State> {
    pub(super) state: State,
    pub(super) target: Shares,
    pub(super) replier: Option<usize>,
}

/// The lessons of some games, game by game.
pub(super) type Batch<State> = Vec<Vec<Lesson<State>>>;

/// What the network thought of a position, and of the best that could have been chosen in its place.
struct Opinion {
    chosen: Shares,
    best: Shares,
}

/// What comes next in a game that has a turn limit.
enum Step {
    /// This side decides.
    Seat(usize),
    Chance,
    /// The stake is taken, or the limit reached.
    End,
}

/// A game in progress.
struct Episode<'a, G: Game> {
    game: &'a G,
    state: G::State,
    stake: Stake,
    dice: Stream,
    turns: u32,
    steps: u32,
    max_turns: u32,
}

impl<'a, G: Game> Episode<'a, G> {
    /// A game after its draw for first player.
    fn new(game: &'a G, max_turns: u32, seed: u64) -> Self {
        let mut dice = Stream::new(seed);
        let state = game.start(game.draw_first(&mut dice));
        Episode { game, stake: Stake::at(game, &state), state, dice, turns: 0, steps: 0, max_turns }
    }

    /// A game that may have begun with some random actions.
    fn varied(game: &'a G, tuning: &Tuning, seed: u64) -> Self {
        let mut episode = Episode::new(game, tuning.max_turns, seed);
        if episode.dice.happens(tuning.random_share) {
            (0..episode.dice.below(tuning.random_opening as usize + 1)).for_each(|_| episode.play_at_random());
        }
        episode
    }

    fn next(&mut self) -> Step {
        self.steps += 1;
        match next_side(self.game, &self.state, self.stake) {
            Next::Over(_) => Step::End,
            _ if self.turns >= self.max_turns || self.steps / STEPS_A_TURN > self.max_turns => Step::End,
            Next::Chance => Step::Chance,
            Next::Seat(seat) => Step::Seat(seat),
        }
    }

    fn result(&self, role: Option<Role>) -> Shares {
        final_standings(self.game, &self.state, self.stake, role).chances(self.game.seats())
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
pub(super) struct Practice<'a, G: Inputs> {
    game: &'a G,
    tuning: Tuning,
    desk: Desk<G::Action>,
    choices: Vec<Choice<G::Action>>,
    opinions: Vec<Opinion>,
}

impl<'a, G: Inputs> Practice<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        Practice { game, tuning: game.tuning(), desk: Desk::default(), choices: Vec::new(), opinions: Vec::new() }
    }

    /// Plays a game of self-play, or one in a role against an opponent. Gives its lessons and the final shares.
    pub(super) fn practise(
        &mut self,
        network: &Network,
        against: Option<(Role, &Opponent<'_, G>)>,
        seed: u64,
    ) -> (Vec<Lesson<G::State>>, Shares) {
        let game = self.game;
        let role = against.map(|(role, _)| role);
        let mut rivals: Vec<Option<Decider<G>>> = (0..game.seats())
            .map(|side| against.filter(|(role, _)| role.seat != side).map(|(_, opponent)| opponent()))
            .collect();
        // A reply has few games, and needs to know only what its opponent lets happen.
        let mut episode = match role {
            Some(_) => Episode::new(game, self.tuning.max_turns, seed),
            None => Episode::varied(game, &self.tuning, seed),
        };
        let mut stream = Stream::new(!seed);
        // Careful games find what takes long and exact play, and loose ones what else can happen.
        let looseness = uniform(stream.draw());
        let boldness = if role.is_some() { 0.3 } else { 1.0 };
        let heat = boldness * self.tuning.exploration * (0.4 + 1.8 * looseness * looseness);
        let mut lessons = Vec::with_capacity(self.opinions.len());
        let mut first_result = None;
        // Where play goes on for places, each is a game of its own.
        loop {
            let begun = lessons.len();
            self.contend(network, role, &mut rivals, &mut episode, (heat, &mut stream), &mut lessons);
            let result = episode.result(role);
            self.set_targets(&mut lessons[begun..], result);
            let stake = episode.stake;
            lessons.pop_if(|last| matches!(stake.next(game, &last.state), Next::Over(_)));
            episode.stake = Stake::at(game, &episode.state);
            let result = *first_result.get_or_insert(result);
            if episode.stake == stake || matches!(game.next(&episode.state), Next::Over(_)) {
                return (lessons, result);
            }
        }
    }

    /// Plays until the stake is taken, choosing at this temperature, and adds a lesson and an opinion for each step.
    fn contend(
        &mut self,
        network: &Network,
        role: Option<Role>,
        rivals: &mut [Option<Decider<G>>],
        episode: &mut Episode<G>,
        (heat, stream): (f32, &mut Stream),
        lessons: &mut Vec<Lesson<G::State>>,
    ) {
        let game = self.game;
        let seats = game.seats();
        let mut judge = Judge { game, network, role, stake: episode.stake, desk: &mut self.desk };
        self.opinions.clear();
        loop {
            let (chosen, best) = match episode.next() {
                Step::End => return,
                Step::Chance => {
                    episode.play_at_random();
                    if episode.stake.next(game, &episode.state) != Next::Chance {
                        continue;
                    }
                    (judge.value(&episode.state), None)
                }
                Step::Seat(seat) => match &mut rivals[seat] {
                    Some(decide) => {
                        let decider @ Next::Seat(seat) = game.next(&episode.state) else { return };
                        let action = decide(&episode.state, seat, stream);
                        if !episode.play(action) && game.next(&episode.state) == decider {
                            continue;
                        }
                        (judge.value(&episode.state), None)
                    }
                    None => {
                        self.choices.clear();
                        let best = judge.choices(&episode.state, seat, reach(heat), &mut self.choices);
                        let odds = best.odds(seat, seats);
                        let choice = pick(&self.choices, odds, heat, stream);
                        let worse = (choice.odds < odds).then(|| judge.value_of(&episode.state, seat, choice));
                        episode.take(choice);
                        worse.map_or((best, None), |chosen| (chosen, Some(best)))
                    }
                },
            };
            let chosen = chosen.chances(seats);
            self.opinions.push(Opinion { chosen, best: best.map_or(chosen, |best| best.chances(seats)) });
            let replier = role.map(|role| role.seat);
            lessons.push(Lesson { state: episode.state.clone(), target: [0.0; MAX_SEATS], replier });
        }
    }

    /// TD(λ) from the end backwards. Where a choice was not the best, the odds that it gave away are given back,
    /// so that exploring does not count against the position before it.
    fn set_targets(&self, lessons: &mut [Lesson<G::State>], result: Shares) {
        const TINY: f32 = 1e-6;
        let lambda = self.tuning.lambda;
        let mut target = result;
        for (lesson, Opinion { chosen, best }) in lessons.iter_mut().zip(&self.opinions).rev() {
            lesson.target = target;
            let odds: Shares = std::array::from_fn(|seat| {
                (lambda * target[seat] + (1.0 - lambda) * chosen[seat]) * (best[seat] + TINY) / (chosen[seat] + TINY)
            });
            let total: f32 = odds.iter().sum();
            target = odds.map(|odds| odds / total);
        }
    }

    /// The mean share of one network among copies of another, over a game for each side with the same start and dice.
    pub(super) fn compare(&mut self, one: &Network, others: &Network, seed: u64) -> f64 {
        let game = self.game;
        let share = |own: usize| {
            let episode = Episode::varied(self.game, &self.tuning, seed);
            f64::from(self.compete(episode, |seat| if seat == own { one } else { others }, seed, |_| {})[own])
        };
        (0..game.seats()).filter(|&seat| game.team(seat) == seat).map(share).sum::<f64>() / count_sides(game) as f64
    }

    /// A network's forecast at each decision of a game against itself, and the final shares.
    pub(super) fn forecast(&mut self, network: &Network, seed: u64) -> (Vec<Standings>, Shares) {
        let mut forecasts = Vec::new();
        let episode = Episode::new(self.game, self.tuning.max_turns.saturating_mul(PATIENCE), seed);
        let result = self.compete(episode, |_| network, seed, |standings| forecasts.push(standings));
        (forecasts, result)
    }

    /// Plays a game in earnest, and gives the final shares.
    fn compete<'n>(
        &mut self,
        mut episode: Episode<G>,
        network_of: impl Fn(usize) -> &'n Network,
        seed: u64,
        mut watch: impl FnMut(Standings),
    ) -> Shares {
        let game = self.game;
        let mut stream = Stream::new(!seed);
        loop {
            match episode.next() {
                Step::End => return episode.result(None),
                Step::Chance => episode.play_at_random(),
                Step::Seat(seat) => {
                    let mut judge = Judge {
                        game,
                        network: network_of(seat),
                        role: None,
                        stake: episode.stake,
                        desk: &mut self.desk,
                    };
                    let temperature = game.temperature(&episode.state);
                    self.choices.clear();
                    let best = judge.choices(&episode.state, seat, reach(temperature), &mut self.choices);
                    watch(best);
                    episode.take(pick(&self.choices, best.odds(seat, game.seats()), temperature, &mut stream));
                }
            }
        }
    }
}
