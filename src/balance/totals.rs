//! What one run of a study has added up to.

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::level::is_zero;
use super::plan::Plan;
use crate::game::{MAX_SEATS, Record};
use crate::sim::{Chunk, Detail, Seating, StoredTally, Tally};
use crate::stats::{Luck, Moments};
use crate::text::require;

/// A run, and the totals of the first so many of its games in this shard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) job: Job,
    /// In a shard of a later round, the games of the rounds before.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) earlier: u64,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
    /// If a set of learners played each other, the games in which each took part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) learners: Vec<LearnerTotals>,
    /// The first player's wins after each of the job's openings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) opening_wins: Vec<u64>,
    /// If the dice were weighed: the luck in all the games, and then in each learner's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) luck: Vec<TableLuck>,
    /// At a mixed table, how many seats of an agent won each game, at the agent's first place in the list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) agent_wins: Vec<Moments>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LearnerTotals(#[serde(with = "StoredTally")] pub(super) Tally);

/// The luck of each place in the order of play, and of each seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TableLuck {
    pub(super) by_order: Vec<Luck>,
    pub(super) by_seat: Vec<Luck>,
}

fn has_won(record: &Record, seat: usize) -> bool {
    record.outcome.is_some_and(|outcome| outcome.is_won_by(seat))
}

impl TableLuck {
    /// Takes in a game, with the luck of each player by the seat in which they began.
    fn add(&mut self, record: &Record, luck: &[i32; MAX_SEATS]) {
        let seats = self.by_seat.len();
        for seat in 0..seats {
            let luck = luck[usize::from(record.began_in[seat])];
            self.by_seat[seat].add(luck, has_won(record, seat));
            self.by_order[record.order_of(seat, seats)].add(luck, has_won(record, seat));
        }
    }

    fn all(&self) -> impl Iterator<Item = &Luck> {
        self.by_order.iter().chain(&self.by_seat)
    }

    fn merge(&mut self, other: &TableLuck) {
        self.by_order.iter_mut().chain(&mut self.by_seat).zip(other.all()).for_each(|(own, more)| own.merge(more));
    }
}

impl Totals {
    pub(super) fn new(plan: &Plan, job: Job) -> Totals {
        let tally = Tally::new(plan.variants[job.variant].seats.len());
        let run = plan.run(&job);
        let learners = if run.seating_version == Seating::IN_PAIRS { run.agents.len() } else { 0 };
        let no_luck = vec![Luck::default(); tally.seats];
        let luck = TableLuck { by_order: no_luck.clone(), by_seat: no_luck };
        Totals {
            earlier: 0,
            learners: vec![LearnerTotals(tally.clone()); learners],
            opening_wins: vec![0; job.openings.len()],
            luck: vec![luck; if run.weighs_luck { 1 + learners } else { 0 }],
            agent_wins: vec![
                Moments::default();
                if job.purpose.is_judged() { plan.level_of(&job).mixed.len() } else { 0 }
            ],
            detail: Detail::default(),
            tally,
            job,
        }
    }

    /// Takes in some games between these agents.
    pub(super) fn add(&mut self, chunk: &Chunk, seating: Seating, agents: &[String]) {
        self.tally.merge(&chunk.tally);
        self.detail.merge(&chunk.detail);
        let seats = self.tally.seats;
        for (learner, LearnerTotals(tally)) in self.learners.iter_mut().enumerate() {
            let took_part = |record: &&Record| seating.pair(record.index).is_some_and(|pair| pair.contains(&learner));
            let own: Vec<Record> = chunk.records.iter().filter(took_part).copied().collect();
            tally.merge(&Tally::of(&own, seats, seating, Vec::new()));
        }
        for (record, luck) in chunk.records.iter().zip(&chunk.luck) {
            let learners = seating.pair(record.index).into_iter().flatten().map(|learner| 1 + learner);
            learners.chain([0]).for_each(|part| self.luck[part].add(record, luck));
        }
        for (agent, wins) in agents.iter().zip(&mut self.agent_wins) {
            for record in &chunk.records {
                let lineup = seating.of_game(record.index);
                let is_own = |seat: usize| agents[usize::from(lineup[usize::from(record.began_in[seat])])] == *agent;
                wins.add((0..seats).filter(|&seat| has_won(record, seat) && is_own(seat)).count() as u32);
            }
        }
        if !self.opening_wins.is_empty() {
            let first_won =
                |record: &&Record| (0..seats).any(|seat| has_won(record, seat) && record.order_of(seat, seats) == 0);
            for record in chunk.records.iter().filter(first_won) {
                self.opening_wins[(record.index / self.job.games_each()) as usize] += 1;
            }
        }
    }

    /// Adds another shard's part of the same run. Openings are never played in shards.
    pub(super) fn merge(&mut self, other: &Totals) {
        self.tally.merge(&other.tally);
        self.detail.merge(&other.detail);
        self.learners.iter_mut().zip(&other.learners).for_each(|(own, more)| own.0.merge(&more.0));
        self.luck.iter_mut().zip(&other.luck).for_each(|(own, more)| own.merge(more));
        self.agent_wins.iter_mut().zip(&other.agent_wins).for_each(|(own, more)| own.merge(more));
    }

    /// Says why these cannot be the totals of at most so many games of a job that is the plan's own.
    pub(super) fn check(&self, plan: &Plan, games: u64) -> Result<(), String> {
        let fresh = Totals::new(plan, self.job.clone());
        let seats = fresh.tally.seats;
        let learners = self.learners.iter().map(|learner| &learner.0);
        let parts = |run: &Totals| [run.learners.len(), run.opening_wins.len(), run.luck.len(), run.agent_wins.len()];
        let is_sound = |luck: &TableLuck| {
            [&luck.by_order, &luck.by_seat].map(Vec::len) == [seats; 2] && luck.all().all(|luck| luck.is_sound(games))
        };
        let fits = parts(self) == parts(&fresh)
            && self.opening_wins.iter().all(|&wins| wins <= games)
            && self.luck.iter().all(is_sound)
            && self.agent_wins.iter().all(|wins| wins.count == self.tally.games && wins.is_sound())
            && learners.clone().chain([&self.tally]).all(|tally| tally.seats == seats);
        require!(fits, "its totals do not fit its plan");
        self.tally.check(games, plan.max_turns)?;
        learners.into_iter().try_for_each(|tally| tally.check(self.tally.games, plan.max_turns))?;
        require!(self.detail.is_sound(self.tally.games), "its measures of sampled games do not fit its games");
        Ok(())
    }
}
