//! `fairboard solve`.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{AGENTS_HELP, GameArgs, PositionArg, heading, players, seed_or_random};
use super::{Status, terminal};
use crate::agent::{Audit, Losses, Player};
use crate::catalog::with_game;
use crate::game::Title;
use crate::report::solution::{Analysis, Audited};
use crate::sim::{MAX_GAMES, Workers};
use crate::solve::{Progress, SolveError, Solver, read_size, write_size};
use crate::text::thousands;

/// Works out the exact values of a small variant or an endgame, under random and perfect play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard solve parques -r players=2 -r tokens=1
  fairboard solve parquet -r size=4 -r piece-rows=1 -r stack=2 -r no-return=off --audit novice,club
  fairboard solve parques -r players=2 --position 'red=h1,h4,home,home yellow=28,home,home,home turn=red roll=2-1'")]
pub(super) struct Args {
    /// Solves what can follow this position, and values each legal action [default: the whole game]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Refuses a game that needs more memory than this, like 500MB [default: half of what is free, at most 8GB]
    #[arg(long, visible_alias = "memory-limit", value_name = "SIZE", value_parser = read_size)]
    memory: Option<u64>,
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Prints the values as JSON
    #[arg(long)]
    json: bool,
    /// Also measures what each of these agents gives away against perfect play
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', help_heading = "Audit")]
    #[arg(long_help = format!("Also measures what each of these agents gives away against perfect play: {AGENTS_HELP}"))]
    audit: Vec<String>,
    /// The number of games for each agent
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "audit", help_heading = "Audit")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES / 1000))]
    games: u64,
    /// The seed of those games [default: picked at random, and printed]
    #[arg(long, value_name = "S", requires = "audit", help_heading = "Audit")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        with_game!(self.game.game, G => self.solve::<G>())
    }

    fn solve<G: Title>(&self) -> Result<Status> {
        let settings = self.game.settings()?;
        let game = G::with_settings(&settings);
        let start = PositionArg { position: self.position.clone() }.state(&game)?;
        let position = self.position.is_some().then_some(&start);
        ensure!(self.audit.is_empty() || game.seats() == 2, "--audit needs two players, not {}", game.seats());
        let audited = players(&game, &self.audit)?;

        let (bar, started) = (terminal::progress(0, ""), Instant::now());
        let bar = bar.with_style(ProgressStyle::with_template("{elapsed:>3} {bar:24} {wide_msg}")?);
        let report = |progress| show(&bar, progress);
        let mut solver = Solver::new(&game).progress(&report);
        solver = position.copied().into_iter().fold(solver, Solver::position);
        solver = self.memory.into_iter().fold(solver, Solver::memory);
        solver = self.threads.into_iter().fold(solver, Solver::threads);
        let solution = solver.solve();
        bar.finish_and_clear();
        let solution = solution.map_err(|error| self.advise::<G>(error))?;

        let mut analysis = Analysis::new(&game, &solution, position, started.elapsed().as_secs_f64());
        let seed = seed_or_random(self.seed);
        let audit = Audit { game: &game, solution: &solution, position, seed, max_turns: G::ABOUT.max_turns };
        for player in &audited {
            analysis.audit.push(Audited { agent: player.name().to_owned(), seed, losses: self.audit(&audit, player)? });
        }
        if self.json {
            terminal::print_json(&analysis.json(G::ABOUT.name, settings.to_json()))?;
        } else {
            terminal::print(&analysis.text(&heading(G::ABOUT, &settings)))?;
        }
        Ok(Status::Done)
    }

    fn audit<G: Title>(&self, audit: &Audit<'_, G>, player: &Player<G>) -> Result<Losses> {
        let (progress, mut total) = (terminal::progress(self.games, "games"), Losses::default());
        progress.set_message(format!("for {}", player.name()));
        let work = |games: Range<u64>| games.map(|index| audit.play(player, index)).collect::<Vec<_>>();
        let _ = Workers::new(self.threads)?.in_order(0..self.games, &work, &mut |games| {
            games.iter().for_each(|losses| total.merge(losses));
            progress.set_position(total.games());
            ControlFlow::<()>::Continue(())
        });
        Ok(total)
    }

    /// Adds to a refusal what to try instead.
    fn advise<G: Title>(&self, error: SolveError) -> anyhow::Error {
        let SolveError::TooLarge { limit, .. } = error else { return error.into() };
        let later = if self.position.is_some() { "a later --position" } else { "an endgame with --position" };
        let more = match self.memory {
            Some(asked) if asked > limit => "This system has no more memory to give",
            _ => "--memory sets the limit",
        };
        anyhow!(
            "{error}\nTry a smaller variant like `{}`, or {later}. {more}.",
            G::ABOUT.small_variant.unwrap_or_default()
        )
    }
}

/// While positions are being found their number is unknown, so the bar shows how full the memory is.
fn show(bar: &ProgressBar, progress: Progress) {
    let (done, total, message) = match progress {
        Progress::Exploring { found, bytes, limit } => {
            (bytes, limit, format!("{} positions, {} of {}", thousands(found), write_size(bytes), write_size(limit)))
        }
        Progress::Ordering => (0, 1, "ordering the positions".to_owned()),
        Progress::Valuing { play, settled, total, sweep } => {
            (settled, total, format!("{play}: {} of {} settled, sweep {sweep}", thousands(settled), thousands(total)))
        }
    };
    bar.set_length(total);
    bar.set_position(done);
    bar.set_message(message);
}
