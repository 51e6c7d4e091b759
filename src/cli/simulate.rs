//! `fairboard simulate`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::args::{AGENTS_HELP, GameArgs, PartArgs, RESTART_HINT, RunArgs, heading, players};
use super::{Status, interrupt, terminal};
use crate::catalog::with_game;
use crate::game::{Record, Title};
use crate::output::{Output, OutputError, is_stream};
use crate::report::summary::Summary;
use crate::sim::{Layout, Ledger, Manifest, Shard, Simulation, Store, Tally, Workers};
use crate::text::counted;
use crate::verify::logs::Format;

/// Plays many games, and sums up who wins and how long it takes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard simulate parquet --games 1000000 --csv games.csv
  fairboard simulate parques --preset traditional -r players=2 --agents club,novice")]
pub(super) struct Args {
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// Who plays. One agent takes every seat; several move round a seat after each game
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "random", long_help = AGENTS_HELP)]
    agents: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
    /// Writes a row for each game, and beside it a manifest from which `replay` plays any row again
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes every action of every game as a log that `check` reads: CSV for a `.csv` file, or else JSON Lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Prints the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        with_game!(self.game.game, G => self.simulate::<G>())
    }

    fn simulate<G: Title>(&self) -> Result<Status> {
        let settings = self.game.settings()?;
        let game = G::with_settings(&settings);
        let stored = self.csv.as_deref().filter(|path| !is_stream(path));
        let earlier =
            stored.filter(|_| !self.part.restart).map(Ledger::unfinished).transpose().context(RESTART_HINT)?.flatten();
        let seed = self.part.seed(self.run.seed, earlier.as_ref().map(|earlier| earlier.manifest.seed))?;
        let max_turns = self.run.max_turns.unwrap_or(G::ABOUT.max_turns);
        let simulation = Simulation::new(&game).players(players(&game, &self.agents)?).seed(seed).max_turns(max_turns);
        simulation.check(self.games)?;
        let (workers, layout) = (Workers::new(self.run.threads)?, simulation.layout());
        let mut manifest =
            Manifest::new(G::ABOUT.name, settings.to_json(), layout.agents.clone(), seed, self.games, max_turns);
        manifest.shard = self.part.shard;
        let games = Shard::range(manifest.shard, self.games);
        ensure!(!games.is_empty(), "this shard has no games: there are more shards than games");

        let watch = interrupt::Watch::start();
        let mut outputs = self.open(&manifest, &layout, stored, earlier)?;
        let (resumed, format) = (outputs.tally.games, self.log.as_deref().map(Format::of));
        let (progress, started) =
            (terminal::progress(games.end - games.start, "games").with_position(resumed), Instant::now());
        let work = |games| {
            let (records, tally) = simulation.play(games);
            let entry = |format: Format, record: &Record| {
                let mut actions = Vec::new();
                simulation.watch(record.index, |_, action| actions.push(action));
                format.game(&game, &settings, record, &actions)
            };
            let log = format
                .iter()
                .flat_map(|&format| records.iter().flat_map(move |record| entry(format, record)))
                .collect::<Vec<u8>>();
            (if self.csv.is_some() { layout.rows(&records) } else { Vec::new() }, log, tally)
        };
        let ended = workers.in_order(games.start + resumed..games.end, &work, &mut |(rows, log, tally)| {
            progress.inc(tally.games);
            match outputs.add(&rows, &log, &tally) {
                Ok(()) if !watch.interrupted() => ControlFlow::Continue(()),
                stopped => ControlFlow::Break(stopped),
            }
        });
        let seconds = (resumed == 0).then(|| started.elapsed().as_secs_f64());
        drop(progress);
        if let ControlFlow::Break(stopped) = ended {
            let saved = outputs.store.as_mut().map_or(Ok(()), Store::save);
            return Ok(stopped.and(saved).map(|()| Status::Interrupted)?);
        }
        let tally = outputs.finish()?;

        let summary = Summary { manifest: &manifest, layout: &layout, tally: &tally, seconds };
        if self.json {
            terminal::print_json(&summary.json())?;
        } else {
            terminal::print(&summary.text(&heading(G::ABOUT, &settings)))?;
        }
        Ok(Status::Done)
    }

    /// Opens the outputs. `stored` is the CSV if that is an ordinary file, and `earlier` the checkpoint found there.
    fn open(
        &self,
        manifest: &Manifest,
        layout: &Layout,
        stored: Option<&Path>,
        earlier: Option<Ledger>,
    ) -> Result<Outputs> {
        if let Some((path, earlier)) = stored.zip(earlier.as_ref()) {
            let other_shard = (earlier.manifest.shard != manifest.shard).then(|| "another shard".to_owned());
            if let Some(difference) = manifest.difference(&earlier.manifest).or(other_shard) {
                bail!("{} is an unfinished run that has {difference}. {RESTART_HINT}", path.display());
            }
        }
        let begin = |path: &Path, header: &[u8]| {
            Output::create(path).and_then(|mut output| output.write(header).map(|()| output))
        };
        let log = self.log.as_deref().map(|path| begin(path, Format::of(path).header())).transpose()?;
        let stream =
            self.csv.as_deref().filter(|_| stored.is_none()).map(|path| begin(path, &layout.header())).transpose()?;
        // A log is written in one go, so a run with one starts from its first game.
        let earlier = earlier.filter(|_| log.is_none());
        let store = stored
            .map(|path| Store::open(path, manifest, &layout.header(), layout.seats.len(), earlier))
            .transpose()?;
        interrupt::set_resumable(store.is_some() && log.is_none());
        let tally = store.as_ref().map_or_else(|| Tally::new(layout.seats.len()), |store| store.ledger.tally.clone());
        if tally.games > 0 {
            terminal::note(&format!("Resuming after {}", counted(tally.games, "game")));
        }
        Ok(Outputs { store, stream, log, tally })
    }
}

/// Where a run's games go. The CSV is either stored, or streamed to a pipe or a device.
struct Outputs {
    store: Option<Store>,
    stream: Option<Output>,
    log: Option<Output>,
    tally: Tally,
}

impl Outputs {
    fn add(&mut self, rows: &[u8], log: &[u8], tally: &Tally) -> Result<(), OutputError> {
        self.tally.merge(tally);
        self.store.as_mut().map_or(Ok(()), |store| store.append(rows, tally))?;
        self.stream.as_mut().map_or(Ok(()), |stream| stream.write(rows))?;
        self.log.as_mut().map_or(Ok(()), |output| output.write(log))
    }

    fn finish(self) -> Result<Tally, OutputError> {
        self.log.map_or(Ok(()), Output::commit)?;
        self.store.map_or(Ok(()), Store::finish)?;
        interrupt::set_resumable(false);
        Ok(self.tally)
    }
}
