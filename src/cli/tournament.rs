//! `fairboard tournament`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::{AGENTS_HELP, GameArgs, RESTART_HINT, RunArgs, seed_or_random};
use super::bots::BotArgs;
use super::models::Needs;
use super::status::Status;
use super::{interrupt, terminal};
use crate::catalog::{AnyGame, Catalog};
use crate::output::{Output, is_stream};
use crate::report::tournament::Ranking;
use crate::sim::{CHECKPOINT_EVERY, MAX_GAMES, SimError, Tournament, Workers};
use crate::text::{Source, counted, quote};

const MAX_AGENTS: usize = 64;

/// Plays a match between each pair of any number of agents, and rates them all together
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard tournament parquet --agents random,novice,club,expert --games 400
  fairboard tournament parques --bot 'mine=python3 bot.py' --agents mine,novice,club --gauntlet --out ratings.json")]
pub(super) struct Args {
    /// Two agents or more. At a larger table, the two of a pairing share the seats
    #[arg(long, value_name = "A,B[,C…]", value_delimiter = ',', required = true, long_help = AGENTS_HELP)]
    agents: Vec<String>,
    /// Plays only the first agent against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// The games of each pairing, rounded up so that both have had every seat alike, twice at least
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    bots: BotArgs,
    /// Writes the result as JSON, and until then keeps a checkpoint beside it from which the same command resumes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Discards an unfinished tournament at the output
    #[arg(long, requires = "out")]
    restart: bool,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let game = self.game.open(catalog)?.with_bots(&self.bots.seat(&self.agents)?)?;
        let checkpoint =
            self.out.as_deref().filter(|path| !is_stream(path)).map(|path| path.with_added_extension("partial.json"));
        let mut tournament = self.tournament(&game, checkpoint.as_deref())?;
        let output = self.out.as_deref().map(Output::create).transpose()?;
        let workers = Workers::new(self.run.threads)?;
        Needs::of(&game, &tournament.manifest.run())?.train(self.run.threads)?;

        let watch = interrupt::Watch::start();
        let save = |tournament: &Tournament| match &checkpoint {
            Some(path) if game.check_bots().is_ok() => Output::create(path)?.finish(tournament.to_text()),
            _ => Ok(()),
        };
        let ended = play(&game, &mut tournament, &workers, &|tournament| {
            interrupt::set_resumable(checkpoint.is_some() && game.check_bots().is_ok());
            Ok(save(tournament)?)
        });
        if watch.interrupted() {
            return Ok(save(&tournament).map(|()| Status::Interrupted)?);
        }
        game.check_bots()?;
        ended?;

        let ranking = Ranking::new(&tournament);
        output.map(|output| output.finish(format!("{:#}\n", ranking.json()))).transpose()?;
        checkpoint.iter().filter(|path| path.exists()).try_for_each(std::fs::remove_file)?;
        interrupt::set_resumable(false);
        if self.json {
            terminal::print_json(&ranking.json())?;
        } else {
            terminal::print(&ranking.text(&game.to_string()))?;
        }
        Ok(Status::Done)
    }

    /// What is to be played. An unfinished tournament at the output must be the same one, and goes on.
    fn tournament(&self, game: &AnyGame, checkpoint: Option<&Path>) -> Result<Tournament> {
        let unfinished = checkpoint.filter(|path| path.is_file() && !self.restart);
        let earlier =
            unfinished.map(|path| Tournament::read(&Source::read(path)?)).transpose().context(RESTART_HINT)?;
        let seed = seed_or_random(self.run.seed.or(earlier.as_ref().map(|earlier| earlier.manifest.seed)));
        let run = self.run.spec(game, &self.agents, seed)?;
        ensure!(game.seats().len() > 1, "a tournament needs a game for two or more");
        ensure!((2..=MAX_AGENTS).contains(&run.agents.len()), "a tournament has 2 to {MAX_AGENTS} agents");
        SimError::check("games", self.games, MAX_GAMES)?;
        if let Some((_, twice)) = run.agents.iter().enumerate().find(|&(at, name)| run.agents[..at].contains(name)) {
            bail!("the agent {} is given twice", quote(twice));
        }
        let fresh = Tournament::new(game.manifest(run, self.games)?, game.seating(&["one", "other"]), self.gauntlet);
        match earlier.as_ref().and_then(|earlier| fresh.difference(earlier)).zip(unfinished) {
            Some((difference, path)) => {
                Err(anyhow!("{} is an unfinished tournament that has {difference}. {RESTART_HINT}", path.display()))
            }
            None => {
                let manifest = fresh.manifest.clone();
                let mut tournament = earlier.unwrap_or(fresh);
                tournament.manifest = manifest;
                Ok(tournament)
            }
        }
    }
}

/// Plays the rounds that are left, pairing by pairing.
fn play(
    game: &AnyGame,
    tournament: &mut Tournament,
    workers: &Workers,
    save: &dyn Fn(&Tournament) -> Result<()>,
) -> Result<()> {
    let (places, size, rounds, pairings) =
        (tournament.places, tournament.round_size(), tournament.rounds(), 0..tournament.pairings.len());
    // Every agent is made before any game, so that one that cannot be had wastes none.
    let matches_of = |pairing| tournament.runs(pairing).iter().map(|run| game.playable().batches(run)).collect();
    let matches: Vec<Vec<_>> = pairings.clone().map(matches_of).collect::<Result<_, _>>()?;
    matches[0][0].check(rounds)?;
    let played = tournament.games_played();
    if played > 0 {
        terminal::note(&format!("Resuming after {}", counted(played, "game")));
    }
    let progress = terminal::progress(pairings.end as u64 * rounds * size, "games").with_position(played);
    let mut due = Instant::now();
    for (pairing, matches) in matches.iter().enumerate() {
        let work = |rounds: Range<u64>| {
            rounds.map(|round| Tournament::play_round(places, matches, round)).collect::<Result<Vec<_>, _>>()
        };
        workers.try_in_order(tournament.rounds_played(pairing)..rounds, &work, &mut |rounds| {
            rounds.iter().for_each(|round| tournament.add(pairing, round));
            progress.inc(rounds.len() as u64 * size);
            if Instant::now() >= due {
                save(tournament)?;
                due = Instant::now() + CHECKPOINT_EVERY;
            }
            ensure!(!interrupt::requested(), SimError::Cancelled);
            Ok(())
        })?;
    }
    Ok(())
}
