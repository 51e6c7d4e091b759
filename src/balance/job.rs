//! The runs of a study, and who plays in each.

use serde::{Deserialize, Serialize};

use super::level::{Level, is_learned, is_zero, set_for_each};
use super::plan::Plan;
use crate::agent::Spec;
use crate::learn::{Aim, Recipe};
use crate::random::named_seed;
use crate::sim::{Playable, Rotation, RunSpec, SAMPLE};

/// The most games that measure a level's edge over weaker players, or a best reply's over the level.
const EDGE_SAMPLE: u64 = 4000;

/// The most games with loose openings, or with a stronger search.
const TRIAL_SAMPLE: u64 = 2000;

/// The most games that measure what one restriction costs.
const RESTRICTED_SAMPLE: u64 = 20_000;

/// The turns of each player's that a loose opening has.
pub(crate) const LOOSE_TURNS: u64 = 3;

/// How many times its usual search the level has when it tries to break a change.
pub(crate) const STRONGER_SEARCH: u64 = 4;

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
    /// One seat of a level among beginners.
    Luck,
    /// The strongest level, with an event forbidden to the first seat.
    Restricted,
    /// The strongest level, with little care in its first turns.
    Loose,
    /// The strongest level, with a stronger search.
    Stronger,
    /// A round of a repair's screening.
    Screening,
}

impl Purpose {
    /// Whether the games lead to a verdict. They go on until it is settled, in a study that does.
    pub(super) fn has_verdict(self) -> bool {
        matches!(self, Purpose::Balance | Purpose::Confirmation)
    }

    /// Whether the first of the games are looked at closely.
    pub(super) fn is_sampled(self) -> bool {
        self.has_verdict() || self == Purpose::Restricted
    }

    /// Whether the games show how a verdict stands up to other play.
    pub(super) fn is_trial(self) -> bool {
        matches!(self, Purpose::Loose | Purpose::Stronger | Purpose::Reply)
    }
}

/// One run of a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) purpose: Purpose,
    pub(crate) variant: usize,
    /// The agent whose games these are.
    pub(crate) level: String,
    /// The agent in every other seat, for [`Purpose::Skill`] and [`Purpose::Luck`].
    pub(crate) among: Option<String>,
    pub(crate) seed: u64,
    /// The games that have been called for so far.
    pub(crate) games: u64,
    /// The first turns that are forced, each in as many games running.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) openings: Vec<String>,
    /// Which of the plan's restrictions is in force.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) restriction: Option<usize>,
    /// Which round of a screening it is, from 1.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) round: u64,
    /// How many learners its set has beyond the level's, and the games that smaller sets played before.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) extra_learners: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) pilot_games: u64,
}

impl Job {
    pub(super) fn games_each(&self) -> u64 {
        self.games / self.openings.len().max(1) as u64
    }

    /// Whether two jobs are one run, however far either has grown.
    pub(super) fn is_like(&self, other: &Job) -> bool {
        let Job { games, extra_learners, pilot_games, .. } = *self;
        let is_resized = !self.openings.is_empty() && games != other.games;
        !is_resized && *self == Job { games, extra_learners, pilot_games, ..other.clone() }
    }

    /// The games that it takes from a budget.
    pub(super) fn spent(&self) -> u64 {
        self.games.saturating_add(self.pilot_games)
    }
}

impl Plan {
    /// The runs that the study starts with. Others follow once their results are in.
    pub(crate) fn jobs(&self) -> Vec<Job> {
        let studied = if self.repair { 1 } else { self.variants.len() };
        self.first_jobs(0..studied).into_iter().chain(self.restricted_jobs()).collect()
    }

    /// The runs with which the study of some variants starts.
    pub(super) fn first_jobs(&self, variants: impl IntoIterator<Item = usize>) -> Vec<Job> {
        let mut jobs: Vec<Job> = variants.into_iter().flat_map(|variant| self.jobs_of(variant)).collect();
        if self.auto {
            let first = self.first_round();
            for job in jobs.iter_mut().filter(|job| job.purpose == Purpose::Balance) {
                job.games = first.min(self.level_of(job).most);
            }
        }
        jobs
    }

    /// Those of one variant, each with the games of its level.
    pub(super) fn jobs_of(&self, variant: usize) -> Vec<Job> {
        let mut jobs = Vec::new();
        let mut weaker = None;
        for level in &self.levels {
            jobs.push(self.job(Purpose::Balance, variant, level));
            if level.is_mixed() || self.variants[variant].seats.len() == 1 {
                continue;
            }
            if weaker.is_some() {
                jobs.push(self.edge_job(Purpose::Skill, variant, level, weaker));
            }
            let beginner = self.beginner.as_ref();
            if self.skill_level() == Some(level) && beginner.is_some() && beginner != weaker {
                jobs.push(self.edge_job(Purpose::Luck, variant, level, beginner));
            }
            weaker = Some(&level.agent);
        }
        if self.best_reply {
            jobs.push(self.trial_job(Purpose::Reply, variant));
        }
        if self.variants[variant].loose {
            jobs.push(self.trial_job(Purpose::Loose, variant));
        }
        jobs
    }

    /// A run of one player among others.
    fn edge_job(&self, purpose: Purpose, variant: usize, level: &Level, among: Option<&String>) -> Job {
        let games = level.games.div_ceil(10).min(EDGE_SAMPLE);
        Job { games, among: among.cloned(), ..self.job(purpose, variant, level) }
    }

    pub(super) fn trial_job(&self, purpose: Purpose, variant: usize) -> Job {
        let level = self.strongest();
        match purpose {
            Purpose::Reply => self.edge_job(purpose, variant, level, None),
            _ => Job { games: level.games.min(TRIAL_SAMPLE), ..self.job(purpose, variant, level) },
        }
    }

    pub(super) fn restricted_jobs(&self) -> impl Iterator<Item = Job> {
        self.restricted.iter().enumerate().map(|(index, restricted)| {
            let job = self.job(Purpose::Restricted, restricted.variant, self.strongest());
            let games = job.games.div_ceil(2).min(RESTRICTED_SAMPLE);
            Job { games, seed: short(named_seed(job.seed, &restricted.event)), restriction: Some(index), ..job }
        })
    }

    /// The job that the plan would have called for, where results have one that it does not start with.
    pub(super) fn follow_up(&self, job: &Job) -> Option<Job> {
        match job.purpose {
            Purpose::Confirmation => Some(self.job(job.purpose, job.variant, &self.confirmation)),
            Purpose::Openings | Purpose::BestOpening => Some(self.opening_job(job.variant, job.openings.clone())),
            _ if !self.repair => None,
            Purpose::Screening => self.screening_job(job.variant, job.round),
            Purpose::Stronger | Purpose::Reply => Some(self.trial_job(job.purpose, job.variant)),
            _ => self.jobs_of(job.variant).into_iter().find(|planned| planned.is_like(job)),
        }
    }

    /// A run with a seed of its own, which goes by names so that adding a variant leaves the others' games alone.
    pub(super) fn job(&self, purpose: Purpose, variant: usize, level: &Level) -> Job {
        let purposes = [
            "balance",
            "skill",
            "confirmation",
            "reply",
            "openings",
            "best opening",
            "luck",
            "restricted",
            "loose",
            "stronger",
            "screening",
        ];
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
            restriction: None,
            round: 0,
            extra_learners: 0,
            pilot_games: 0,
        }
    }

    pub(crate) fn level_of(&self, job: &Job) -> &Level {
        match self.levels.iter().find(|level| level.agent == job.level) {
            Some(level) if job.purpose != Purpose::Confirmation => level,
            _ => &self.confirmation,
        }
    }

    /// How many learners a job's set has, or 0 if its level is no set.
    pub(crate) fn learners_of(&self, job: &Job) -> u64 {
        self.level_of(job).learners + job.extra_learners
    }

    /// Which game a job is played on. The variants come first, and then those of restricted play.
    pub(crate) fn game_of(&self, job: &Job) -> usize {
        job.restriction.map_or(job.variant, |restriction| self.variants.len() + restriction)
    }

    /// A job's game among these, and its spec.
    pub(crate) fn game_and_spec<'g>(&self, games: &'g [impl Playable], job: &Job) -> (&'g dyn Playable, RunSpec) {
        (&games[self.game_of(job)], self.run_spec(job))
    }

    /// Whether any who play in a job have a model to be trained first.
    pub(crate) fn has_learners(&self, job: &Job) -> bool {
        self.level_of(job).is_learned() || job.among.as_deref().is_some_and(is_learned)
    }

    /// Whether an agent has a model that knows who is winning. One that was trained to stall does not.
    fn can_judge(&self, agent: &str) -> bool {
        let Ok(spec) = Spec::read(agent, None) else { return false };
        let aim = spec.model.reply.or(self.recipes.get(agent).and_then(Recipe::aim));
        spec.is_learned() && aim != Some(Aim::Stall)
    }

    /// A job's level as it plays there: its table, or each of its learners.
    fn players(&self, job: &Job) -> Vec<String> {
        let level = self.level_of(job);
        let mut players = level.players(self.learners_of(job), job.purpose == Purpose::Confirmation);
        match job.purpose {
            Purpose::Screening if level.learners > 0 => return self.screeners(job),
            Purpose::Openings if self.screens_openings() => set_for_each(&mut players, "search", 0),
            Purpose::Loose => set_for_each(&mut players, "loose", LOOSE_TURNS),
            Purpose::Stronger => {
                let usual = self.variants[job.variant].learning.as_ref().map(|learning| learning.search);
                let own = Spec::read(&level.agent, None).ok().and_then(|spec| spec.style.search);
                set_for_each(
                    &mut players,
                    "search",
                    STRONGER_SEARCH * u64::from(own.filter(|&nodes| nodes > 0).or(usual).unwrap_or(0)),
                );
            }
            _ => {}
        }
        players
    }

    /// Who plays a job's games, from what seed, and who judges them.
    pub(crate) fn run_spec(&self, job: &Job) -> RunSpec {
        let variant = &self.variants[job.variant];
        let level = self.level_of(job);
        let mut players = self.players(job);
        let alone = |one: String, others: &str| [vec![one], vec![others.to_owned(); variant.seats.len() - 1]].concat();
        let first_of = |agent: &String| match self.levels.iter().find(|level| level.agent == *agent) {
            Some(level) => level.players(1, false).swap_remove(0),
            None => agent.clone(),
        };
        let (agents, rotation) = match (job.purpose, &job.among) {
            (_, Some(weaker)) => (alone(players[0].clone(), &first_of(weaker)), Rotation::Orders),
            (Purpose::Reply, _) => (alone(format!("{}:reply=win", players[0]), &players[0]), Rotation::Orders),
            _ if level.learners == 0 => (players, Rotation::Orders),
            // Each restriction is learned afresh, so a whole set for each would take too long.
            (Purpose::Restricted, _) => (vec![players.swap_remove(0)], Rotation::Orders),
            _ => (players, Rotation::Pairs),
        };
        let judge = agents.iter().find(|agent| self.can_judge(agent)).or(variant.judge.as_ref()).cloned();
        let mut recipes = self.recipes.clone();
        recipes.retain(|agent, _| agents.contains(agent));
        let counts_shares = job.purpose.is_sampled() || matches!(job.purpose, Purpose::Stronger | Purpose::Screening);
        RunSpec {
            rotation,
            recipes,
            bots: self.bots.iter().filter(|bot| agents.contains(bot)).cloned().collect(),
            judge: if job.purpose.has_verdict() { judge } else { None },
            sampled: if job.purpose.is_sampled() { SAMPLE } else { 0 },
            counts_agent_wins: job.purpose.has_verdict() && level.is_mixed(),
            // Random games are so quick that playing more of them costs less than weighing their luck.
            weighs_luck: variant.luck && counts_shares && level.agent != "random",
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
