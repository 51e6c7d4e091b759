//! Matches between agents, in blocks that cancel the luck of the seat, the first move and the dice.

use super::driver::{Fingerprint, play_seated};
use super::error::SimError;
use super::scores::Block;
use super::simulation::Simulation;
use crate::game::{Deal, Game};

/// Plays one sequence of dice, in one order of the players, with each of them in every seat and every seat to begin.
pub(super) fn play_block<G: Game>(simulation: &Simulation<'_, G>, block: u64) -> Result<Block, SimError> {
    let seats = simulation.game.seats();
    let size = seats.pow(2) as u64;
    let batch = simulation.batch(block * size..(block + 1) * size);
    let mut results = Block::default();
    for index in batch.games.clone() {
        let first = simulation.game.fixed_first().unwrap_or((index % size) as usize / seats);
        let deal =
            Deal { index, first, dice: batch.dice(block), choices: batch.choices(index), max_turns: batch.max_turns };
        let lineup = simulation.seating().lineup(block, index as usize % seats);
        let mut fingerprint = Fingerprint::default();
        let record =
            play_seated(simulation.game, deal, &[], &simulation.players, lineup, |_, action| fingerprint.add(action))?;
        let team = |seat: u8| simulation.game.team(seat.into());
        let has_won = |&seat: &usize| match (record.forfeit, record.winner()) {
            (_, Some(winner)) => team(seat as u8) == team(record.began_in[winner]),
            (Some((loser, _)), None) => team(seat as u8) != team(loser),
            (None, None) => false,
        };
        results.add(lineup, &Vec::from_iter((0..seats).filter(has_won)), fingerprint.of(&record));
        if let Some((seat, fault)) = record.forfeit
            && record.winner().is_none()
        {
            results.forfeits[usize::from(lineup[usize::from(seat)])].add(fault);
        }
    }
    Ok(results)
}
