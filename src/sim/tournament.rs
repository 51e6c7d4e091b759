//! A tournament: a match for each pairing of its agents, as totals that can be stored and taken up again.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::batches::{Batches, Playable};
use super::checkpoint::{Checkpoint, Resumable};
use super::error::SimError;
use super::forfeits::Forfeits;
use super::manifest::Manifest;
use super::run_spec::RunSpec;
use super::runner::{Runner, Sink};
use super::scores::PARTS;
use super::seating::{Rotation, Seating};
use super::stamp::Stamp;
use super::totals::Chunk;
use crate::agent::AgentError;
use crate::game::MAX_SEATS;
use crate::random::named_seed;
use crate::stats::{Estimate, HeadToHead, Moments, ratings};
use crate::text::{Source, SourceError};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tournament {
    /// Its `games` are those of each pairing.
    #[serde(flatten)]
    pub(crate) manifest: Manifest,
    seats: usize,
    /// The seats or teams that the two of a pairing share out.
    places: usize,
    pub(crate) pairings: Vec<Pairing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pairing {
    /// By their places among the agents.
    pub(crate) players: [usize; 2],
    /// The first one's points in each block, in [`PARTS`].
    points: Moments,
    pub(crate) forfeits: [Forfeits; 2],
}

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

    /// With an odd number of places, blocks are mirrored.
    fn block_size(&self) -> u64 {
        ((1 + self.places % 2) * self.seats.pow(2)) as u64
    }

    /// The blocks of each pairing. It takes two to see how they vary.
    fn blocks(&self) -> u64 {
        self.manifest.games.div_ceil(self.block_size()).max(2)
    }

    /// The games of each pairing.
    pub(crate) fn games(&self) -> u64 {
        self.blocks() * self.block_size()
    }

    /// The match of each pairing. Its seed goes by names, so that adding an agent leaves the others' games alone.
    pub(crate) fn matches<'g>(&self, game: &'g dyn Playable) -> Result<Vec<Box<dyn Batches + 'g>>, AgentError> {
        let run = self.manifest.run();
        let rotation = if self.places % 2 == 1 { Rotation::MirroredBlocks } else { Rotation::Blocks };
        let of_pairing = |pairing: &Pairing| {
            let [one, other] = pairing.players.map(|player| run.agents[player].clone());
            let seed = named_seed(named_seed(run.seed, &one), &other);
            game.batches(&RunSpec { agents: vec![one, other], seed, rotation, ..run.clone() })
        };
        self.pairings.iter().map(of_pairing).collect()
    }

    /// Plays the blocks that are left of its [matches](Tournament::matches).
    pub(crate) fn play(
        &mut self,
        matches: &[Box<dyn Batches + '_>],
        checkpoint: Option<&Checkpoint>,
        runner: &mut Runner<'_>,
    ) -> Result<(), SimError> {
        matches[0].check(self.blocks())?;
        runner.begin_all(self.played(), matches.len() as u64 * self.games());
        for (pairing, batches) in matches.iter().enumerate() {
            let games = self.pairings[pairing].points.count * self.block_size()..self.games();
            runner.play(&**batches, games, &mut PairingSink { tournament: self, pairing, checkpoint })?;
        }
        Ok(())
    }

    /// The share of the points that one agent took from another, if they met.
    pub(crate) fn score(&self, one: usize, other: usize) -> Option<f64> {
        let find = |players| {
            self.head_to_heads()
                .find(|head_to_head| head_to_head.players == players)
                .map(|head_to_head| head_to_head.score())
        };
        find([one, other]).or_else(|| find([other, one]).map(|share| 1.0 - share))
    }

    pub(crate) fn ratings(&self) -> Vec<Estimate> {
        ratings(self.manifest.agents.len(), &Vec::from_iter(self.head_to_heads()))
    }

    fn head_to_heads(&self) -> impl Iterator<Item = HeadToHead> {
        let (parts, games) = (PARTS.into(), self.block_size() as f64);
        self.pairings.iter().map(move |&Pairing { players, points, .. }| HeadToHead { players, points, parts, games })
    }
}

impl Resumable for Tournament {
    const KIND: &str = "tournament";

    fn read(source: &Source) -> Result<Tournament, SourceError> {
        let read: Tournament = Stamp::unseal(source, "a tournament")?;
        let fits = |Pairing { points, forfeits, .. }: &Pairing| {
            let games = points.count.saturating_mul(read.block_size());
            points.is_sound()
                && points.count <= read.blocks()
                && points.sum <= games.saturating_mul(PARTS.into())
                && forfeits.iter().all(|forfeits| forfeits.total() <= games)
        };
        let is_sound = (2..=MAX_SEATS).contains(&read.seats) && read.pairings.iter().all(fits);
        if is_sound { Ok(read) } else { Err(source.error(None, "its totals do not fit its games")) }
    }

    fn difference(&self, other: &Tournament) -> Option<String> {
        let pairs =
            |it: &Tournament| (it.seats, it.places, Vec::from_iter(it.pairings.iter().map(|pairing| pairing.players)));
        self.manifest.difference(&other.manifest).or((pairs(self) != pairs(other)).then(|| "other pairings".to_owned()))
    }

    fn played(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.points.count * self.block_size()).sum()
    }
}

/// Where the games of one pairing go.
struct PairingSink<'a> {
    tournament: &'a mut Tournament,
    pairing: usize,
    checkpoint: Option<&'a Checkpoint>,
}

impl Sink for PairingSink<'_> {
    fn add(&mut self, chunk: Chunk) -> Result<ControlFlow<()>, SimError> {
        let (pairing, scores) = (&mut self.tournament.pairings[self.pairing], &chunk.totals.scores);
        pairing.points.merge(&scores[0].points.moments());
        pairing.forfeits.iter_mut().zip(scores).for_each(|(own, score)| own.merge(&score.forfeits));
        Ok(ControlFlow::Continue(()))
    }

    fn save(&mut self) -> Result<bool, SimError> {
        let Some(checkpoint) = self.checkpoint else { return Ok(false) };
        checkpoint.save(self.tournament)?;
        Ok(true)
    }
}
