//! `fairboard simulate`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::{AGENTS_HELP, GameArgs, PartArgs, RESTART_HINT, RunArgs};
use super::bots::BotArgs;
use super::models::Needs;
use super::status::Status;
use super::{interrupt, terminal};
use crate::catalog::{AnyGame, Catalog, Transcript};
use crate::output::{Output, OutputError, is_stdout, is_stream, reader_left};
use crate::report::summary::Summary;
use crate::sim::{Checkpoint, Chunk, Layout, MAX_GAMES, Manifest, Shard, SimError, Store, Tally, Workers};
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
    /// Who plays. One agent takes every seat; several are repeated to fill the table, and take every seating in turn
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "random", long_help = AGENTS_HELP)]
    agents: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    part: PartArgs,
    /// Writes a row for each game, and beside it a manifest from which `replay` plays any row again
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes every action of every game as a log that `check` reads: CSV for a `.csv` file, or else JSON Lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Writes every decision for NumPy: its observation, mask, action, agent and result
    #[arg(long, value_name = "FILE.npy")]
    data: Option<PathBuf>,
    /// Prints the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let game = self.game.open(catalog)?.with_bots(&self.bots.seat(&self.agents)?)?;
        let stored = self.csv.as_deref().filter(|path| !is_stream(path));
        let resumable = stored.filter(|_| !self.part.restart);
        let earlier = resumable.map(Checkpoint::unfinished).transpose().context(RESTART_HINT)?.flatten();
        let manifest = self.manifest(&game, stored.zip(earlier.as_ref()))?;
        let run = manifest.run();
        let workers = Workers::new(self.run.threads)?;
        SimError::check("games", self.games, MAX_GAMES)?;
        Needs::of(&game, &run)?.train(self.run.threads)?;
        let log = self.log.as_deref().map(|path| Transcript::Log(Format::of(path)));
        let transcripts = Vec::from_iter(log.into_iter().chain(self.data.as_ref().map(|_| Transcript::Decisions)));
        let batches = match transcripts[..] {
            [] => game.playable().batches(&run)?,
            _ => game.notated()?.transcribed(&run, &transcripts)?,
        };
        batches.check(self.games)?;
        let layout = batches.layout();
        let games = Shard::range(manifest.shard, self.games);
        ensure!(!games.is_empty(), "this shard has no games: there are more shards than games");

        let watch = interrupt::Watch::start();
        let mut outputs = self.open(&game, &manifest, &layout, stored, earlier)?;
        let resumed = outputs.tally.games;
        let progress = terminal::progress(games.end - games.start, "games").with_position(resumed);
        let only_prints = self.csv.iter().chain(&self.log).chain(&self.data).all(|path| is_stdout(path));
        let started = Instant::now();
        let work = |games| {
            let chunk = batches.play(games, 0)?;
            let rows = if self.csv.is_some() { layout.rows(&chunk.records, &chunk.action_lists) } else { Vec::new() };
            Ok::<_, SimError>((rows, chunk))
        };
        let mut add = |played: Result<(Vec<u8>, Chunk), SimError>| -> Result<()> {
            let (rows, Chunk { written, tally, .. }) = played?;
            progress.inc(tally.games);
            Ok(outputs.add(&rows, &written, &tally)?)
        };
        let ended = workers.in_order(games.start + resumed..games.end, &work, &mut |played| match add(played) {
            Err(error) => ControlFlow::Break(Err(error)),
            Ok(()) if watch.interrupted() => ControlFlow::Break(Ok(Status::Interrupted)),
            Ok(()) if only_prints && reader_left() => ControlFlow::Break(Ok(Status::Done)),
            Ok(()) => ControlFlow::Continue(()),
        });
        let seconds = (resumed == 0).then(|| started.elapsed().as_secs_f64());
        drop(progress);
        if let Err(never_played) = game.check_bots() {
            outputs.store.map_or(Ok(()), Store::abandon)?;
            interrupt::set_resumable(false);
            return Err(never_played.into());
        }
        if let ControlFlow::Break(stopped) = ended {
            let saved = outputs.store.as_mut().map_or(Ok(()), Store::save);
            return stopped.and_then(|status| Ok(saved.map(|()| status)?));
        }
        if let Some((output, bytes)) = outputs.transcripts.last_mut().filter(|_| self.data.is_some()) {
            output.rewrite_start(&game.data_header(&run, *bytes)?)?;
        }
        let tally = outputs.finish()?;

        let summary = Summary { manifest: &manifest, layout: &layout, tally: &tally, seconds };
        if self.json {
            terminal::print_json(&summary.json())?;
        } else {
            terminal::print(&summary.text(&game.to_string()))?;
        }
        Ok(Status::Done)
    }

    /// What is to be played. An unfinished run at the CSV must be the same one, and goes on as it began.
    fn manifest(&self, game: &AnyGame, unfinished: Option<(&Path, &Checkpoint)>) -> Result<Manifest> {
        let seed = self.part.seed(self.run.seed, unfinished.map(|(_, earlier)| earlier.manifest.seed))?;
        let mut manifest = game.manifest(self.run.spec(game, &self.agents, seed)?, self.games)?;
        manifest.shard = self.part.shard;
        let Some((path, Checkpoint { manifest: earlier, .. })) = unfinished else { return Ok(manifest) };
        manifest.stamp = earlier.stamp.clone();
        let other_shard = (earlier.shard != manifest.shard).then(|| Shard::difference(manifest.shard, earlier.shard));
        if let Some(difference) = manifest.difference(earlier).or(other_shard) {
            bail!("{} is an unfinished run that has {difference}. {RESTART_HINT}", path.display());
        }
        let stale =
            |cause| anyhow!("{} is an unfinished run that {cause}. Add --restart to discard it", path.display());
        manifest.stamp.require(&game.versions(&manifest.run())?).map_err(stale)?;
        Ok(manifest)
    }

    /// Opens the outputs. `stored` is the CSV if that is an ordinary file, and `earlier` the checkpoint found there.
    fn open(
        &self,
        game: &AnyGame,
        manifest: &Manifest,
        layout: &Layout,
        stored: Option<&Path>,
        earlier: Option<Checkpoint>,
    ) -> Result<Outputs> {
        let begin = |path: &Path, header: &[u8]| {
            Output::create(path).and_then(|mut output| output.write(header).map(|()| output))
        };
        let mut transcripts = Vec::new();
        if let Some(path) = &self.log {
            transcripts.push((begin(path, Format::of(path).header())?, 0));
        }
        if let Some(path) = &self.data {
            ensure!(!is_stream(path), "--data needs a file, since NumPy's format begins with the number of decisions");
            transcripts.push((begin(path, &game.data_header(&manifest.run(), 0)?)?, 0));
        }
        let stream =
            self.csv.as_deref().filter(|_| stored.is_none()).map(|path| begin(path, &layout.header())).transpose()?;
        if earlier.is_some() && !transcripts.is_empty() {
            terminal::note(
                "Playing the unfinished run from its first game, since a log or training data cannot resume",
            );
        }
        let earlier = earlier.filter(|_| transcripts.is_empty());
        let store = stored
            .map(|path| Store::open(path, manifest, &layout.header(), layout.seats.len(), earlier))
            .transpose()?;
        interrupt::set_resumable(store.is_some() && transcripts.is_empty());
        let tally =
            store.as_ref().map_or_else(|| Tally::new(layout.seats.len()), |store| store.checkpoint.tally.clone());
        if tally.games > 0 {
            terminal::note(&format!("Resuming after {}", counted(tally.games, "game")));
        }
        Ok(Outputs { store, stream, transcripts, tally })
    }
}

/// Where a run's games go. The CSV is either stored, or streamed to a pipe or a device.
struct Outputs {
    store: Option<Store>,
    stream: Option<Output>,
    /// The log and then the training data, each with the bytes of its games.
    transcripts: Vec<(Output, u64)>,
    tally: Tally,
}

impl Outputs {
    fn add(&mut self, rows: &[u8], written: &[Vec<u8>], tally: &Tally) -> Result<(), OutputError> {
        self.tally.merge(tally);
        self.store.as_mut().map_or(Ok(()), |store| store.append(rows, tally))?;
        self.stream.as_mut().map_or(Ok(()), |stream| stream.write(rows))?;
        self.transcripts.iter_mut().zip(written).try_for_each(|((output, bytes), more)| {
            *bytes += more.len() as u64;
            output.write(more)
        })
    }

    fn finish(self) -> Result<Tally, OutputError> {
        self.transcripts.into_iter().try_for_each(|(output, _)| output.commit())?;
        self.store.map_or(Ok(()), Store::finish)?;
        interrupt::set_resumable(false);
        Ok(self.tally)
    }
}
