//! Playing a study into its folder, with checkpoints and progress: what `balance`, `merge` and `report` share.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::{Status, interrupt, terminal};
use crate::balance::{Arena, Findings, Progress, Purpose, Results, Tables};
use crate::catalog::{GameId, with_game};
use crate::game::Title;
use crate::game::scene::Scenic;
use crate::output::{Output, create_folder};
use crate::report::balance::{Example, FILES, write_files};
use crate::report::viewer;
use crate::sim::{CHECKPOINT_EVERY, Manifest, Workers};
use crate::text::Source;

/// The totals of a finished study or shard, and of one that is not finished.
const RESULTS: &str = "results.json";
const CHECKPOINT: &str = "results.partial.json";

/// Results hold a histogram for each run, so they may be larger than the files that people write.
const MAX_RESULTS: u64 = 16 << 30;

/// The results in a file, or in a study's folder.
pub(super) fn load(path: &Path) -> Result<Results> {
    let file = if path.is_dir() { path.join(RESULTS) } else { path.to_owned() };
    anyhow::ensure!(
        file.exists() || !path.join(CHECKPOINT).exists(),
        "{} is not complete: resume it with `balance`",
        path.display()
    );
    Ok(Results::read(&Source::read_up_to(&file, MAX_RESULTS)?)?)
}

/// The checkpoint in a folder, if there is one.
pub(super) fn unfinished(folder: &Path) -> Result<Option<Results>> {
    let path = folder.join(CHECKPOINT);
    path.exists().then(|| load(&path)).transpose()
}

pub(super) struct Session<'a> {
    pub(super) folder: &'a Path,
    pub(super) threads: Option<usize>,
    pub(super) game_csvs: bool,
    pub(super) json: bool,
}

impl Session<'_> {
    /// Plays what is left of a study, after printing its plan, and writes its results and its report.
    pub(super) fn complete(&self, results: Results, plan: &str) -> Result<Status> {
        let game = GameId::find(results.plan.game.as_deref().unwrap_or_default()).map_err(|cause| anyhow!(cause))?;
        with_game!(game, G => self.complete_as::<G>(results, plan))
    }

    fn complete_as<G: Title + Scenic>(&self, mut results: Results, plan: &str) -> Result<Status> {
        let (tables, workers) =
            (Tables::<G>::set(&results.plan).map_err(|cause| anyhow!(cause))?, Workers::new(self.threads)?);
        create_folder(self.folder)?;
        FILES.iter().chain([&RESULTS]).try_for_each(|name| Output::create(&self.folder.join(name)).map(drop))?;
        let watch = interrupt::Watch::start();
        self.save(&results)?;
        interrupt::set_resumable(true);
        terminal::note(plan);
        if self.game_csvs {
            self.redo_runs_without_csv(&mut results)?;
        }

        let (mut meter, mut due, mut csv) = (Meter::new(&results, &tables), Instant::now(), None);
        let mut step = |progress: Progress<'_>| -> Result<bool> {
            meter.update(&progress);
            if self.game_csvs {
                self.write_rows(&tables, &progress, &mut csv)?;
            }
            let stop = watch.interrupted();
            if stop || Instant::now() >= due {
                let started = Instant::now();
                self.save(progress.results)?;
                // A very large study saves less often, rather than spend its time saving.
                due = Instant::now() + CHECKPOINT_EVERY.max(20 * started.elapsed());
            }
            Ok(stop)
        };
        let ended = results.play(&tables, &workers, &mut |progress| match step(progress) {
            Ok(false) => ControlFlow::Continue(()),
            stopped => ControlFlow::Break(stopped),
        });
        drop(meter);
        if let ControlFlow::Break(stopped) = ended {
            return stopped.map(|_| Status::Interrupted);
        }
        self.save(&results)?;

        let (stored, shard) = ((RESULTS.to_owned(), results.to_text()), results.shard);
        let findings = shard.is_none().then(|| Findings::new(results));
        let mut files = findings
            .as_ref()
            .map(|findings| Ok::<_, anyhow::Error>([pages(&tables, findings)?, findings.files()].concat()))
            .transpose()?
            .unwrap_or_default();
        files.push(stored);
        write_files(self.folder, &files)?;
        std::fs::remove_file(self.folder.join(CHECKPOINT)).context("cannot remove the checkpoint")?;
        interrupt::set_resumable(false);
        match (findings, shard) {
            (Some(findings), _) => print_findings(&findings, self.folder, self.json)?,
            (None, shard) => terminal::print(&format!(
                "Wrote shard {} to {}\n",
                shard.map(String::from).unwrap_or_default(),
                self.folder.join(RESULTS).display()
            ))?,
        }
        Ok(Status::Done)
    }

    fn save(&self, results: &Results) -> Result<()> {
        Ok(Output::create(&self.folder.join(CHECKPOINT))?.finish(results.to_text())?)
    }

    /// Where a run's rows go. Variants are numbered, since their names may be anything.
    fn csv_path(&self, results: &Results, run: usize) -> Option<std::path::PathBuf> {
        let job = &results.runs[run].job;
        let level = job.level.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        (job.purpose == Purpose::Balance).then(|| self.folder.join(format!("games/{}-{level}.csv", job.variant + 1)))
    }

    /// A run's CSV is written in one go, so a run that was stopped, or played without one, starts again.
    fn redo_runs_without_csv(&self, results: &mut Results) -> Result<()> {
        create_folder(&self.folder.join("games"))?;
        for run in 0..results.runs.len() {
            let is_of_run = |path: &Path| {
                let manifest = Source::read(&Manifest::beside(path)).and_then(|source| Manifest::read(&source));
                let job = &results.runs[run].job;
                path.exists() && manifest.is_ok_and(|manifest| (manifest.seed, manifest.games) == (job.seed, job.games))
            };
            if self.csv_path(results, run).is_some_and(|path| !results.remaining(run).is_empty() || !is_of_run(&path)) {
                results.restart(run);
            }
        }
        Ok(())
    }

    fn write_rows<G: Title>(
        &self,
        tables: &Tables<G>,
        progress: &Progress<'_>,
        open: &mut Option<Output>,
    ) -> Result<()> {
        let Progress { results, run, records } = *progress;
        let Some(path) = self.csv_path(results, run) else { return Ok(()) };
        let (plan, job) = (&results.plan, &results.runs[run].job);
        let layout = tables.simulation(plan, job).layout();
        let mut csv = match open.take() {
            Some(csv) => csv,
            None => Output::create(&path).and_then(|mut csv| csv.write(&layout.header()).map(|()| csv))?,
        };
        csv.write(&layout.rows(records))?;
        if results.remaining(run).is_empty() {
            let rules = plan.variants[job.variant].settings::<G>()?.to_json();
            let manifest = Manifest::new(G::ABOUT.name, rules, layout.agents, job.seed, job.games, plan.max_turns);
            Output::create(&Manifest::beside(&path))?.finish(manifest.to_text())?;
            csv.commit()?;
        } else {
            *open = Some(csv);
        }
        Ok(())
    }
}

/// The page of each game that the report names.
fn pages<G: Title + Scenic>(tables: &Tables<G>, findings: &Findings) -> Result<Vec<(String, String)>> {
    let page = |example: Example| {
        let simulation = tables.simulation(&findings.plan, &example.job);
        let (record, actions) = simulation.replay(example.index)?;
        let game = simulation.game;
        Ok((example.path(), viewer::page(game, &example.title(findings), &game.start(record.first), &actions)))
    };
    findings.examples().into_iter().map(page).collect()
}

pub(super) fn print_findings(findings: &Findings, folder: &Path, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(&findings.json());
    }
    Ok(terminal::print(&format!("{}\nReport: {}\n", findings.digest(), folder.join("report.html").display()))?)
}

/// A progress bar that goes by time, since a game at one level can cost a thousand at another.
struct Meter {
    bar: ProgressBar,
    started: Instant,
    updated: Instant,
    /// For each level, the seconds spent on it and the games played in them.
    costs: HashMap<String, (f64, f64)>,
}

impl Meter {
    const STEPS: u64 = 1000;

    fn new(results: &Results, arena: &dyn Arena) -> Meter {
        let bar = terminal::progress(Meter::STEPS, "");
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let (plan, mut costs) = (&results.plan, HashMap::new());
        // One game of each level, past the closely watched sample, gives a first estimate.
        for level in plan.levels.iter().chain([&plan.confirmation]).filter(|_| !bar.is_hidden()) {
            let (started, games) = (Instant::now(), if level.agent == "random" { 1000 } else { 1 });
            arena.play(plan, &plan.job(Purpose::Skill, 0, level), 0..games);
            costs.insert(level.agent.clone(), (started.elapsed().as_secs_f64(), games as f64));
        }
        Meter { bar, started: Instant::now(), updated: Instant::now(), costs }
    }

    fn update(&mut self, progress: &Progress<'_>) {
        let (results, now) = (progress.results, Instant::now());
        let (plan, job) = (&results.plan, &results.runs[progress.run].job);
        let Some(cost) = self.costs.get_mut(&job.level) else { return };
        *cost = (
            cost.0 + (now - std::mem::replace(&mut self.updated, now)).as_secs_f64(),
            cost.1 + progress.records.len() as f64,
        );
        let seconds = |level: &str, games: u64| {
            self.costs.get(level).map_or(0.0, |(seconds, played)| games as f64 * seconds / played)
        };
        let unplayed = (0..results.runs.len())
            .map(|run| seconds(&results.runs[run].job.level, results.remaining(run).count() as u64));
        let confirming = results.shard.is_none() && job.purpose != Purpose::Confirmation;
        let confirmations =
            if confirming { plan.contested_baselines().count() as u64 * plan.confirmation.games } else { 0 };
        let (left, spent) = (
            unplayed.sum::<f64>() + seconds(&plan.confirmation.agent, confirmations),
            self.started.elapsed().as_secs_f64(),
        );
        self.bar.set_position((Meter::STEPS as f64 * spent / (spent + left)) as u64);
        self.bar.set_message(format!(
            "{} left; {} at {}",
            HumanDuration(Duration::from_secs(left as u64)),
            plan.variants[job.variant].name,
            job.level
        ));
    }
}
