//! `fairboard play`.

mod stdio;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Status;
use super::args::{AGENTS_HELP, PositionArg, RuleArgs, seed_or_random};
use crate::agent::Player;
use crate::catalog::{GameId, open_scenario, with_game};
use crate::game::Title;
use crate::game::scene::Scenic;
use crate::options::Settings;
use crate::output::Output;
use crate::table::{ALLOWANCE, History, Parting, Seat, Table};
use crate::text::{Source, counted, fold, number, quote, unknown};
use crate::verify::scenario::{Scenario, run};
use stdio::Stdio;

/// Plays a game at the terminal, between any mix of people and agents
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard play parquet --agents human,expert
  fairboard play parques --preset traditional --agents human,human,club --save ours.record
  fairboard play ours.record --agents human,human,club")]
pub(super) struct Args {
    /// `parquet` or `parques`, or a record to resume
    #[arg(value_name = "GAME|RECORD")]
    source: PathBuf,
    /// Who takes each seat, in playing order: `human` or an agent. The last takes any seats that are left
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "human,club")]
    #[arg(long_help = format!("Who takes each seat; the last takes any that are left. human, {AGENTS_HELP}"))]
    agents: Vec<String>,
    /// The colour that begins [default: drawn as the rules say]
    #[arg(long, value_name = "COLOUR", conflicts_with = "position")]
    first: Option<String>,
    /// A position to start from, in the notation of the rules page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// The seed of the dice and the agents [default: picked at random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A person's time for each roll of Parqués [default: 20 at a terminal, else off]
    #[arg(long, value_name = "SECONDS|off", value_parser = read_clock)]
    clock: Option<Duration>,
    /// The pause, at a terminal, after each play that no person makes
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 500)]
    pace: u16,
    /// Keeps the game in this file, as a record that `check`, `replay` and `play` read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// No time at all stands for no clock.
fn read_clock(text: &str) -> Result<Duration, String> {
    let seconds = if fold(text) == "off" { Some(0) } else { number(text).filter(|&seconds| seconds <= 3600) };
    seconds.map(Duration::from_secs).ok_or_else(|| "give whole seconds up to 3600, or `off`".to_owned())
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        match GameId::find(&self.source.to_string_lossy()) {
            Ok(game) => {
                let settings = self.rules.settings(game.about())?;
                with_game!(game, G => self.sit(self.begin::<G>(&settings)?, settings))
            }
            Err(unknown) if self.source.extension().is_none() && !self.source.exists() => bail!(unknown),
            Err(_) => {
                let untouched = self.rules.is_empty() && self.position.is_none() && self.first.is_none();
                ensure!(untouched, "a record gives its own rules and start, so no flag may");
                let (scenario, game, settings) = open_scenario(&Source::read(&self.source)?)?;
                with_game!(game, G => self.sit(self.resume::<G>(&scenario, &settings)?, settings))
            }
        }
    }

    fn begin<G: Title>(&self, settings: &Settings) -> Result<History<G>> {
        let game = G::with_settings(settings);
        let start = match (&self.position, &self.first) {
            (Some(_), _) => Some(PositionArg { position: self.position.clone() }.state(&game)?),
            (None, Some(colour)) => {
                let colours = || (0..game.seats()).map(|seat| game.seat_name(seat));
                let seat = colours().position(|name| name == fold(colour));
                Some(game.start(seat.ok_or_else(|| anyhow!(unknown("player", colour, colours())))?))
            }
            (None, None) => None,
        };
        Ok(History::new(game, seed_or_random(self.seed), start))
    }

    fn resume<G: Title>(&self, scenario: &Scenario, settings: &Settings) -> Result<History<G>> {
        let (game, played) = (G::with_settings(settings), run::<G>(scenario, settings, None));
        played.result.map_err(|fault| anyhow!("{fault}"))?;
        let start = played.start.map(|position| game.pack(&position));
        let mut history = History::new(game, seed_or_random(self.seed), start);
        for action in played.actions {
            history.play(action);
        }
        Ok(history)
    }

    fn sit<G: Title + Scenic>(&self, history: History<G>, settings: Settings) -> Result<Status> {
        let game = G::with_settings(&settings);
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let has_clock = G::ABOUT.clauses().any(|(clause, _)| clause == "clock");
        let clock = self.clock.or((at_terminal && has_clock).then_some(Duration::from_secs(ALLOWANCE.into())));
        let clock = clock.filter(|allowance| !allowance.is_zero());
        ensure!(has_clock || clock.is_none(), "{} has no clock", G::ABOUT.title);
        // Finds a path that cannot be written before anyone has played.
        self.save.as_deref().map(Output::create).transpose()?;

        let mut table = Table {
            seats: self.seats(&game)?,
            adviser: Player::named(&game, "expert")?,
            record: self.save.clone(),
            coloured: console::colors_enabled(),
            history,
            settings,
            clock,
        };
        let mut console = Stdio::new(Duration::from_millis(self.pace.into()));
        let parting = table.sit(&mut console)?;
        console.close()?;
        Ok(if parting == Parting::Interrupted { Status::Interrupted } else { Status::Done })
    }

    fn seats<G: Title>(&self, game: &G) -> Result<Vec<Seat<G>>> {
        let (named, seats) = (self.agents.len(), game.seats());
        ensure!(named <= seats, "--agents names {named} players, but the game has {}", counted(seats as u64, "seat"));
        let seat = |agent: &String| match fold(agent).as_str() {
            "human" => Ok(Seat::Human),
            typed if strsim::damerau_levenshtein(typed, "human") <= 2 => {
                bail!("unknown agent {}. Did you mean `human`?", quote(agent))
            }
            _ => Player::named(game, agent).map(Seat::Agent).context("a seat takes `human` or an agent"),
        };
        self.agents.iter().chain(self.agents.last().into_iter().cycle()).take(seats).map(seat).collect()
    }
}
