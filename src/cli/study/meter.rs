//! A study's progress bar.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::balance::{Counted, Purpose, Results};
use crate::cli::terminal;
use crate::sim::Playable;

/// A progress bar that goes by time, since a game at one level can cost a thousand at another.
pub(super) struct Meter {
    bar: ProgressBar,
    started: Instant,
    updated: Instant,
    /// For each level, the seconds spent on it and the games played in them.
    costs: HashMap<String, (f64, f64)>,
}

impl Meter {
    const STEPS: u64 = 1000;

    pub(super) fn new(results: &Results, baseline: &dyn Playable) -> Meter {
        let bar = terminal::progress(Meter::STEPS, "");
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let plan = &results.plan;
        let mut costs = HashMap::new();
        // One game of each level gives a first estimate.
        for level in plan.levels.iter().chain([&plan.confirmation]).filter(|_| !bar.is_hidden()) {
            let Ok(batches) = baseline.batches(&plan.run(&plan.job(Purpose::Skill, 0, level))) else { continue };
            let games = if level.agent == "random" { 1000 } else { 1 };
            let started = Instant::now();
            let _ = batches.play(0..games, 0);
            costs.insert(level.agent.clone(), (started.elapsed().as_secs_f64(), games as f64));
        }
        Meter { bar, started: Instant::now(), updated: Instant::now(), costs }
    }

    pub(super) fn update(&mut self, counted: &Counted<'_>) {
        let Counted { results, run, records, .. } = *counted;
        let plan = &results.plan;
        let job = &results.runs[run].job;
        let now = Instant::now();
        let Some(cost) = self.costs.get_mut(&job.level) else { return };
        *cost =
            (cost.0 + (now - std::mem::replace(&mut self.updated, now)).as_secs_f64(), cost.1 + records.len() as f64);
        let seconds = |level: &str, games: u64| {
            self.costs.get(level).map_or(0.0, |(seconds, played)| games as f64 * seconds / played)
        };
        let unplayed = (0..results.runs.len())
            .map(|run| seconds(&results.runs[run].job.level, results.remaining(run).count() as u64));
        let confirming = results.shard.is_none() && job.purpose != Purpose::Confirmation;
        let confirmations =
            if confirming { plan.contested_baselines().count() as u64 * plan.confirmation.games } else { 0 };
        let left = unplayed.sum::<f64>() + seconds(&plan.confirmation.agent, confirmations);
        let spent = self.started.elapsed().as_secs_f64();
        self.bar.set_position((Meter::STEPS as f64 * spent / (spent + left)) as u64);
        self.bar.set_message(format!(
            "{} left; {} at {}",
            HumanDuration(Duration::from_secs(left as u64)),
            plan.variants[job.variant].name,
            job.level
        ));
    }
}
