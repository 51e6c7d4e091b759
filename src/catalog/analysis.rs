//! The chance of winning after each action of a position.

use std::ops::Range;

use super::error::{Capability, CatalogError};
use super::opened::Opened;
use super::services::{AnalyseRequest, Chances};
use super::text_engine::state_of;
use crate::agent::{AgentError, Kind, Player, Spec};
use crate::game::{Batch, Configurable, Game, Next, Notation, Stake, follow};
use crate::sim::{SimError, Workers};

impl Spec {
    /// Whether an agent has chances of its own to give. One that slips does not play as it judges, and so has none.
    pub(crate) fn has_figures(&self) -> bool {
        self.slip == 0.0 && self.overlook == 0.0 && (self.is_learned() || self.kind == Kind::Perfect)
    }
}

impl<G: Configurable + Notation> Opened<G> {
    pub(super) fn chances(&self, request: &AnalyseRequest<'_>) -> Result<Chances, CatalogError> {
        let game = &self.game;
        let state = state_of(game, request.position)?;
        let actions = game.legal(&state);
        let play = |&action: &G::Action| {
            let mut after = state.clone();
            game.apply(&mut after, action);
            after
        };
        let afters: Vec<G::State> = actions.iter().map(play).collect();
        // Where the dice come next, it is whoever will answer them.
        let decider = |state| if let Next::Seat(seat) = game.next(state) { Some(seat) } else { None };
        let seat = [&state].into_iter().chain(&afters).find_map(decider).unwrap_or(0);

        let spec = self.has.roster.read(request.agent)?;
        let mut playouts = None;
        let chances = match self.has.exact {
            _ if !spec.has_figures() => {
                playouts = Some(request.games);
                by_playing(game, &self.player(&spec.name)?, (&state, seat), &afters, request)?
            }
            _ if spec.is_learned() => self.by_model(&spec, (&state, seat), &afters)?,
            Some(exact) => exact(game, &state, &afters, seat, request.threads)?,
            None => return Err(CatalogError::Missing { game: G::ABOUT.title, capability: Capability::Keys }),
        };
        let may_swap = afters.iter().any(|after| follow(game, &state, seat, after) != seat);
        let place = 1 + (0..game.seats()).filter_map(|seat| game.place(&state, seat)).max().unwrap_or(0);
        let mut actions: Vec<(String, f64)> =
            actions.into_iter().map(|action| game.write_action(action)).zip(chances).collect();
        actions.sort_by(|one, other| other.1.total_cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        Ok(Chances { seat: game.seat_name(seat).to_owned(), may_swap, place, agent: spec.name, playouts, actions })
    }

    /// A learned agent's own figures. A roll is worth as much as its best play.
    fn by_model(
        &self,
        spec: &Spec,
        (root, seat): (&G::State, usize),
        afters: &[G::State],
    ) -> Result<Vec<f64>, AgentError> {
        let (game, roster) = (&self.game, &self.has.roster);
        let analyse =
            |state| roster.analyse(game, spec, state).map(|all| all.into_iter().map(|(_, chance)| f64::from(chance)));
        if game.next(root) != Next::Chance {
            return Ok(analyse(root)?.collect());
        }
        let judge = roster.judge_of(game, &spec.name, None)?;
        let mut chances = Vec::new();
        for after in afters {
            let is_to_play = game.next(after) == Next::Seat(seat);
            chances.push(if is_to_play {
                analyse(after)?.fold(0.0, f64::max)
            } else {
                judge(game, after)[seat].into()
            });
        }
        Ok(chances)
    }
}

/// The score of a seat's player in games from each state that can follow, in which one player takes every seat. The states share their dice.
fn by_playing<G: Configurable>(
    game: &G,
    player: &Player<G>,
    (root, seat): (&G::State, usize),
    states: &[G::State],
    request: &AnalyseRequest<'_>,
) -> Result<Vec<f64>, SimError> {
    let batch = Batch::new(request.seed, 0..request.games, G::ABOUT.max_turns);
    let work = |games: Range<u64>| {
        let play = |game_of_all: u64| {
            let state = (game_of_all / request.games) as usize;
            (state, play_on(game, player, (root, seat), states[state].clone(), &batch, game_of_all % request.games))
        };
        Ok(games.map(play).collect::<Vec<_>>())
    };
    let all = states.len() as u64 * request.games;
    let mut scores = vec![0.0; states.len()];
    Workers::new(request.threads)?.try_in_order::<_, SimError>(0..all, &work, &mut |played| {
        (request.played)(played.len() as u64, all);
        played.into_iter().for_each(|(state, score)| scores[state] += score);
        Ok(())
    })?;
    Ok(scores.into_iter().map(|score| score / request.games as f64).collect())
}

/// 1 if the seat's player takes the best place still open in this game of the batch, and a half if no one does.
fn play_on<G: Game>(
    game: &G,
    player: &Player<G>,
    (root, seat): (&G::State, usize),
    mut state: G::State,
    batch: &Batch,
    index: u64,
) -> f64 {
    let stake = Stake::at(game, root);
    let mut dice = batch.dice(index);
    let mut choices = batch.choices(index);
    let mut agents: Vec<_> = (0..game.seats()).map(|_| player.agent()).collect();
    let mut turns = 0;
    loop {
        let action = match stake.next(game, &state) {
            Next::Over(outcome) if outcome.winner().is_some() => {
                return f64::from(outcome.is_won_by(follow(game, root, seat, &state)));
            }
            Next::Seat(next) if turns < batch.max_turns => Some(agents[next].choose(game, &state, next, &mut choices)),
            Next::Chance if turns < batch.max_turns => game.random_action(&state, dice.draw()),
            _ => None,
        };
        let Some(action) = action else { return 0.5 };
        turns += u32::from(game.apply(&mut state, action).ends_turn());
    }
}
