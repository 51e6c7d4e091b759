//! A study's progress bar.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::balance::{Counted, Results};
use crate::cli::terminal;
use crate::sim::Playable;

/// A progress bar that goes by time, since a game at one level can cost a thousand at another.
pub(super) struct Meter {
    bar: ProgressBar,
    runs: Vec<usize>,
    started: Instant,
    updated: Instant,
    /// For each level, the seconds spent on it and the games played in them.
    costs: HashMap<String, (f64, f64)>,
}

impl Meter {
    const STEPS: u64 = 1000;

    /// The bar of a stage in which these runs are played.
    pub(super) fn new(results: &Results, runs: &[usize], variants: &[&dyn Playable]) -> Meter {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}");
        let bar =
            terminal::progress(Meter::STEPS, "").with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let mut costs = HashMap::new();
        // One game of each level gives a first estimate.
        for job in runs.iter().map(|&run| &results.runs[run].job).filter(|_| !bar.is_hidden()) {
            costs.entry(job.level.clone()).or_insert_with(|| {
                let batches = variants[results.plan.game_of(job)].batches(&results.plan.run(job));
                let games = if job.level == "random" { job.games.min(1000) } else { 1 };
                let started = Instant::now();
                let _ = batches.map(|batches| batches.play(0..games, 0));
                (started.elapsed().as_secs_f64(), games as f64)
            });
        }
        Meter { bar, runs: runs.to_vec(), started: Instant::now(), updated: Instant::now(), costs }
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
        let left: f64 = self
            .runs
            .iter()
            .map(|&run| seconds(&results.runs[run].job.level, results.remaining(run).count() as u64))
            .sum();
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
