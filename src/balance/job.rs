//! The runs of a study, and who plays in each.

use serde::{Deserialize, Serialize};

use super::plan::{Level, MAX_LEARNERS, Plan};
use crate::agent::Spec;
use crate::random::named_seed;
use crate::sim::{RunSpec, Seating};

/// The most games that measure a level's edge over the one below, or a best reply's over the level.
const EDGE_SAMPLE: u64 = 4000;

/// How far apart the seeds of two sets of learners are. Those that confirm a recommendation lie between.
const SET_STRIDE: u64 = 100;
const _: () = assert!(2 * MAX_LEARNERS <= SET_STRIDE);

/// Why some games are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Purpose {
    /// One level in every seat.
    Balance,
    /// One seat of a level among the level below.
    Skill,
    /// A recommended variant, on fresh seeds and with fresh learners.
    Confirmation,
    /// One seat of a best reply among the strongest level.
    Reply,
    /// A round of the search for the best first turn.
    Openings,
    /// The first turn that it found, on fresh seeds.
    BestOpening,
}

impl Purpose {
    /// Whether the first of the games are looked at closely.
    pub(super) fn is_sampled(self) -> bool {
        matches!(self, Purpose::Balance | Purpose::Confirmation)
    }
}

/// One run of a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) purpose: Purpose,
    pub(crate) variant: usize,
    /// The agent whose games these are.
    pub(crate) level: String,
    /// The agent in every other seat, for [`Purpose::Skill`].
    pub(crate) among: Option<String>,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    /// The first turns that are forced, each in as many games running.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) openings: Vec<String>,
}

impl Job {
    pub(super) fn games_each(&self) -> u64 {
        self.games / self.openings.len().max(1) as u64
    }
}

impl Level {
    /// The level's agent, or each of the learners that it stands for. `fresh` ones have no part in any other run.
    fn players(&self, fresh: bool) -> Vec<String> {
        let Some(spec) = Spec::read(&self.agent, None).ok().filter(|_| self.learners > 0) else {
            return vec![self.agent.clone()];
        };
        let set = spec.model.seed.unwrap_or(1).wrapping_sub(1).wrapping_mul(SET_STRIDE);
        let before = set.wrapping_add(if fresh { SET_STRIDE / 2 } else { 0 });
        (1..=self.learners)
            .map(|learner| format!("{}:seed={}", spec.without("seed"), before.wrapping_add(learner)))
            .collect()
    }

    /// Whether the level plays by a model.
    pub(crate) fn is_learned(&self) -> bool {
        Spec::read(&self.agent, None).is_ok_and(|spec| spec.is_learned())
    }
}

impl Plan {
    /// The runs that the study starts with. Others follow once their results are in.
    pub(crate) fn jobs(&self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for variant in 0..self.variants.len() {
            let edge = |purpose, level: &Level| Job {
                games: level.games.div_ceil(10).min(EDGE_SAMPLE),
                ..self.job(purpose, variant, level)
            };
            for (index, level) in self.levels.iter().enumerate() {
                jobs.push(self.job(Purpose::Balance, variant, level));
                if let Some(weaker) = index.checked_sub(1).filter(|_| self.variants[variant].seats.len() > 1) {
                    jobs.push(Job { among: Some(self.levels[weaker].agent.clone()), ..edge(Purpose::Skill, level) });
                }
            }
            jobs.extend(self.best_reply.then(|| edge(Purpose::Reply, self.strongest())));
        }
        jobs
    }

    /// A run with a seed of its own, which goes by names so that adding a variant leaves the others' games alone.
    pub(super) fn job(&self, purpose: Purpose, variant: usize, level: &Level) -> Job {
        let purposes = ["balance", "skill", "confirmation", "reply", "openings", "best opening"];
        let names = [purposes[purpose as usize], &self.variants[variant].name, &level.agent];
        let seed = short(names.into_iter().fold(self.seed, named_seed));
        Job {
            purpose,
            variant,
            level: level.agent.clone(),
            among: None,
            seed,
            games: level.games,
            openings: Vec::new(),
        }
    }

    pub(crate) fn level_of(&self, job: &Job) -> &Level {
        let named = self.levels.iter().find(|level| level.agent == job.level);
        named.filter(|_| job.purpose != Purpose::Confirmation).unwrap_or(&self.confirmation)
    }

    /// Whether any who play in a job have a model to be trained first.
    pub(crate) fn has_learners(&self, job: &Job) -> bool {
        self.level_of(job).is_learned()
            || self.levels.iter().any(|level| job.among.as_ref() == Some(&level.agent) && level.is_learned())
    }

    /// Who plays a job's games, from what seed, and who judges them.
    pub(crate) fn run(&self, job: &Job) -> RunSpec {
        let variant = &self.variants[job.variant];
        let level = self.level_of(job);
        let players = level.players(job.purpose == Purpose::Confirmation);
        let alone = |one: String, others: &str| [vec![one], vec![others.to_owned(); variant.seats.len() - 1]].concat();
        let weaker = self.levels.iter().find(|level| job.among.as_ref() == Some(&level.agent));
        let (agents, seating_version) = match (job.purpose, weaker) {
            (_, Some(weaker)) => (alone(players[0].clone(), &weaker.players(false)[0]), Seating::VERSION),
            (Purpose::Reply, _) => (alone(format!("{}:reply=win", players[0]), &players[0]), Seating::VERSION),
            _ if players.len() > 1 => (players, Seating::IN_PAIRS),
            _ => (players, Seating::VERSION),
        };
        let judge = if level.is_learned() { Some(agents[0].clone()) } else { variant.judge.clone() };
        let mut recipes = self.recipes.clone();
        recipes.retain(|agent, _| agents.contains(agent));
        RunSpec {
            seating_version,
            recipes,
            judge: judge.filter(|_| job.purpose.is_sampled()),
            openings: job.openings.clone(),
            games_each: job.games_each(),
            ..RunSpec::new(agents, job.seed, self.max_turns)
        }
    }
}

/// A seed that is short enough to be exact in any reader of JSON.
pub(super) fn short(seed: u64) -> u64 {
    seed >> 11
}
