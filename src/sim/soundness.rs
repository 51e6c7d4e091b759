//! Whether stored totals could have come from play. A checksum shows only that they are as someone wrote them.

use super::error::{MAX_GAMES, MAX_TURNS};
use super::manifest::Manifest;
use super::shard::Shard;
use super::tally::Tally;
use crate::game::MAX_SEATS;
use crate::text::require;

impl Tally {
    /// Says why these cannot be the totals of at most `games` games of at most `max_turns` turns.
    pub(crate) fn check(&self, games: u64, max_turns: u32) -> Result<(), String> {
        require!((1..=MAX_SEATS).contains(&self.seats), "its totals are of {} seats", self.seats);
        require!(self.games <= games, "its totals are of {} games, and it has only {games} to play", self.games);
        let unwon = [self.drawn, self.blocked, self.unfinished];
        let shared = self.places.as_ref().map_or(Some(0), |places| places.shared_wins(self.games));
        let endings =
            shared.and_then(|shared| self.games.checked_add(shared)).ok_or("its places do not fit its games")?;
        for wins in [&self.by_order, &self.by_seat, &self.by_player] {
            let (seated, absent) = wins.split_at(self.seats);
            let mut counts = seated.iter().copied().chain(unwon.map(|cases| cases.count));
            require!(
                counts.try_fold(0, u64::checked_add) == Some(endings) && absent.iter().all(|&wins| wins == 0),
                "its wins and other endings do not add up to its games"
            );
        }
        require!(
            unwon
                .iter()
                .all(|cases| cases.first.map_or(cases.count == 0, |first| cases.count > 0 && first < MAX_GAMES)),
            "its examples of games without a winner do not fit their counts"
        );
        require!(self.forfeits.total() <= self.unfinished.count, "it has more forfeits than games without an end");
        require!(
            self.turns.is_sound(self.games, max_turns, MAX_GAMES)
                && self.first_column.is_sound(self.games, u32::MAX, MAX_GAMES),
            "its lengths do not fit its games"
        );
        require!(
            self.columns.iter().chain([&self.actions]).all(|sums| sums.count == self.games && sums.is_sound())
                && self.distinct_games().unwrap_or(0) <= self.games,
            "its counts of actions and events do not fit its games"
        );
        Ok(())
    }
}

impl Manifest {
    /// Says why these cannot be the totals of this run so far.
    pub(super) fn check_totals(&self, tally: &Tally) -> Result<(), String> {
        require!(
            self.games <= MAX_GAMES && self.max_turns <= MAX_TURNS,
            "its run is longer than any that can be played"
        );
        let range = Shard::range(self.shard, self.games);
        tally.check(range.end - range.start, self.max_turns)?;
        require!((1..=tally.seats).contains(&self.agents.len()), "its agents do not fit its seats");
        Ok(())
    }
}
