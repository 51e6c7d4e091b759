//! One game between agents.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use super::error::SimError;
use super::seating::Lineup;
use super::tally::Tally;
use crate::agent::{Decision, Failure, Player};
use crate::game::{Deal, Game, Record, Stream, play_out};
use crate::random::Digest;

/// Plays one game with a fresh agent in each seat, after the forced decisions of `opening`.
/// `watch` sees each action with the state before it.
pub(super) fn play_seated<G: Game>(
    game: &G,
    deal: Deal,
    opening: &[G::Action],
    players: &[Player<G>],
    lineup: Lineup,
    mut watch: impl FnMut(&G::State, G::Action),
) -> Result<Record, SimError> {
    let player = |seat: usize| &players[usize::from(lineup[seat])];
    let mut agents: Vec<_> = (0..game.seats()).map(|seat| player(seat).any_agent()).collect();
    let reads_history = agents.iter().any(|agent| agent.reads_history());
    let start = game.start(deal.first);
    let history = RefCell::new(Vec::new());
    let mut opening = opening.iter().copied();
    let mut failure = None;
    let decide = |state: &G::State, seat, stream: &mut Stream| {
        if let forced @ Some(_) = opening.next() {
            return forced;
        }
        let began = game.began_in(state, seat);
        let decision = Decision { game, start: &start, history: &history.borrow(), state, seat, stream };
        agents[began].decide(decision).map_err(|cause| failure = Some((began, cause))).ok()
    };
    let record = play_out(game, deal, decide, |state, action| {
        if reads_history {
            history.borrow_mut().push(action);
        }
        watch(state, action);
    });
    match failure {
        None => Ok(record),
        Some((seat, Failure::Forfeit(fault))) => Ok(Record { forfeit: Some((seat as u8, fault)), ..record }),
        Some((seat, Failure::Error(cause))) => {
            Err(SimError::Agent { agent: player(seat).name().to_owned(), game: deal.index, cause })
        }
    }
}

/// A hash of a game's actions, for telling games apart.
#[derive(Default)]
pub(super) struct Fingerprint(Digest);

impl Fingerprint {
    pub(super) fn add(&mut self, action: impl Hash) {
        action.hash(&mut self.0);
    }

    /// The hash, if the game is among those that are compared.
    pub(super) fn of(self, record: &Record) -> Option<u64> {
        (record.index < Tally::COMPARED).then(|| self.0.finish() ^ record.first as u64)
    }
}
