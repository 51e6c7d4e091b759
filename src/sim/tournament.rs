//! A tournament: a match for each pairing of its agents, as totals that can be stored and taken up again.

use serde::{Deserialize, Serialize};

use super::batches::{Batches, RunSpec};
use super::error::SimError;
use super::forfeits::Forfeits;
use super::manifest::Manifest;
use super::scores::PARTS;
use super::seating::Seating;
use super::stamp::Stamp;
use crate::game::MAX_SEATS;
use crate::random::named_seed;
use crate::stats::{Estimate, Meeting, Moments, ratings};
use crate::text::{Source, SourceError};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tournament {
    /// Its `games` are those of each pairing.
    #[serde(flatten)]
    pub(crate) manifest: Manifest,
    seats: usize,
    /// The seats or teams that the two of a pairing share out.
    pub(crate) places: usize,
    pub(crate) pairings: Vec<Pairing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pairing {
    /// By their places among the agents.
    pub(crate) players: [usize; 2],
    /// The first one's points in each round, in [`PARTS`].
    points: Moments,
    pub(crate) forfeits: [Forfeits; 2],
}

/// The first player's points in one round of a pairing, and what each forfeited.
pub(crate) struct Round(u32, [Forfeits; 2]);

impl Tournament {
    /// All against all, or in a gauntlet the first agent against each of the others. `seating` is that of any two.
    pub(crate) fn new(manifest: Manifest, seating: Seating, is_gauntlet: bool) -> Tournament {
        let agents = manifest.agents.len();
        let pairs =
            (0..if is_gauntlet { 1 } else { agents }).flat_map(|one| (one + 1..agents).map(move |other| [one, other]));
        let pairings =
            pairs.map(|players| Pairing { players, points: Moments::default(), forfeits: Default::default() });
        Tournament { manifest, seats: seating.seats(), places: seating.places(), pairings: pairings.collect() }
    }

    pub(crate) fn read(source: &Source) -> Result<Tournament, SourceError> {
        let read: Tournament = Stamp::unseal(source, "a tournament")?;
        let fits = |Pairing { points, forfeits, .. }: &Pairing| {
            let games = points.count.saturating_mul(read.round_size());
            points.is_sound()
                && points.count <= read.rounds()
                && points.sum <= games.saturating_mul(PARTS.into())
                && forfeits.iter().all(|forfeits| forfeits.total() <= games)
        };
        let is_sound = (2..=MAX_SEATS).contains(&read.seats) && read.pairings.iter().all(fits);
        if is_sound { Ok(read) } else { Err(source.error(None, "its totals do not fit its games")) }
    }

    pub(crate) fn to_text(&self) -> String {
        Stamp::seal(self)
    }

    /// The first thing in which another tournament differs, however far each has got.
    pub(crate) fn difference(&self, other: &Tournament) -> Option<String> {
        let pairs =
            |it: &Tournament| (it.seats, it.places, Vec::from_iter(it.pairings.iter().map(|pairing| pairing.players)));
        self.manifest.difference(&other.manifest).or((pairs(self) != pairs(other)).then(|| "other pairings".to_owned()))
    }

    /// The games of a round: a block of a match, or with an odd number of places two, so that each has the extra one.
    pub(crate) fn round_size(&self) -> u64 {
        ((1 + self.places % 2) * self.seats.pow(2)) as u64
    }

    /// The rounds of each pairing. It takes two to see how they vary.
    pub(crate) fn rounds(&self) -> u64 {
        self.manifest.games.div_ceil(self.round_size()).max(2)
    }

    pub(crate) fn rounds_played(&self, pairing: usize) -> u64 {
        self.pairings[pairing].points.count
    }

    pub(crate) fn games_played(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.points.count * self.round_size()).sum()
    }

    /// The matches of a pairing's rounds. Their seed goes by names, so that adding an agent leaves the others' games alone.
    pub(crate) fn runs(&self, pairing: usize) -> Vec<RunSpec> {
        let run = self.manifest.run();
        let [one, other] = self.pairings[pairing].players.map(|player| &run.agents[player]);
        let seed = named_seed(named_seed(run.seed, one), other);
        let lineups = [[one, other], [other, one]].into_iter().take(1 + self.places % 2);
        lineups.map(|agents| RunSpec { agents: agents.map(String::clone).into(), seed, ..run.clone() }).collect()
    }

    /// Plays one round of a pairing, given its matches.
    pub(crate) fn play_round(places: usize, matches: &[Box<dyn Batches + '_>], round: u64) -> Result<Round, SimError> {
        let mut played = Round(0, Default::default());
        for (own, batches) in matches.iter().enumerate() {
            let block = batches.play_block(round)?;
            played.0 += block.points(&[own], (places + 1 - own) / 2, places);
            (0..2).for_each(|player| played.1[player].merge(&block.forfeits[player ^ own]));
        }
        Ok(played)
    }

    pub(crate) fn add(&mut self, pairing: usize, Round(points, forfeits): &Round) {
        let pairing = &mut self.pairings[pairing];
        pairing.points.add(*points);
        pairing.forfeits.iter_mut().zip(forfeits).for_each(|(own, more)| own.merge(more));
    }

    /// The share of the points that one agent took from another, if they met.
    pub(crate) fn score(&self, one: usize, other: usize) -> Option<f64> {
        let find = |players| self.meetings().find(|meeting| meeting.players == players).map(|meeting| meeting.score());
        find([one, other]).or_else(|| find([other, one]).map(|share| 1.0 - share))
    }

    pub(crate) fn ratings(&self) -> Vec<Estimate> {
        ratings(self.manifest.agents.len(), &Vec::from_iter(self.meetings()))
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let (parts, games) = (PARTS.into(), self.round_size() as f64);
        self.pairings.iter().map(move |&Pairing { players, points, .. }| Meeting { players, points, parts, games })
    }
}
