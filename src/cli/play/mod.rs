//! `fairboard play`.

mod stdio;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::args::{AGENTS_HELP, RuleArgs, game_or_file, in_position, refuses_a_file};
use super::bots::BotArgs;
use super::progress::train_agent;
use super::status::Status;
use crate::catalog::{AnyGame, Catalog, CatalogError, PlayRequest, Start};
use crate::output::Output;
use crate::play::{Console, Exit, SECONDS_ALLOWED};
use crate::sim::seed_or_random;
use crate::text::{Source, counted, fold, number, quote};
use crate::verify::logs::has_extension;
use stdio::Stdio;

/// Plays a game at the terminal, between any mix of people and agents
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard play parquet --agents human,expert
  fairboard play parques --preset traditional --agents human,human,club --save ours.record
  fairboard play ours.record --agents human,human,club")]
pub(super) struct Args {
    /// A game, or a record to resume
    #[arg(value_name = "GAME|RECORD")]
    source: PathBuf,
    /// Who takes each seat, in playing order: `human` or an agent. The last takes any seats that are left
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "human,club")]
    #[arg(long_help = format!("Who takes each seat; the last takes any that are left. human, {AGENTS_HELP}"))]
    agents: Vec<String>,
    /// The colour that begins [default: drawn as the rules say]
    #[arg(long, value_name = "COLOUR", conflicts_with = "position")]
    first: Option<String>,
    /// The seed of the dice and the agents [default: picked at random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A person's time for each roll of Parqués [default: 20 at a terminal, else off]
    #[arg(long, value_name = "SECONDS|off", value_parser = read_clock)]
    clock: Option<Duration>,
    /// The pause, at a terminal, after each play that no person makes
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 500)]
    pace: u16,
    /// Keeps the game in this file, as a record that `check`, `replay` and `play` read. It must be new, or the record resumed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// No time at all stands for no clock.
fn read_clock(text: &str) -> Result<Duration, String> {
    let seconds = if fold(text) == "off" { Some(0) } else { number(text).filter(|&seconds| seconds <= 3600) };
    seconds.map(Duration::from_secs).ok_or_else(|| "give whole seconds up to 3600, or `off`".to_owned())
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        if let Some(listing) = game_or_file(catalog, &self.source)? {
            let (mut game, position) = self.rules.open_at(listing.clone())?;
            if refuses_a_file(&game, &self.agents) {
                game = self.rules.open(listing)?;
            }
            let start = position.as_deref().map(Start::Position).or(self.first.as_deref().map(Start::First));
            return self.play(game, start.unwrap_or(Start::Draw));
        }
        let untouched = self.rules.is_empty() && self.first.is_none();
        ensure!(untouched, "a record gives its own rules and start, so no flag may");
        let (scenario, game) = catalog.open_scenario(&Source::read(&self.source)?)?;
        self.play(game, Start::Record(&scenario))
    }

    fn play(&self, game: AnyGame, start: Start<'_>) -> Result<Status> {
        let game = &game.with_bots(&self.bots.seat(&self.agents)?)?;
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let has_clock = game.about().clauses().any(|(clause, _)| clause == "clock");
        let clock = match self.clock {
            Some(Duration::ZERO) => None,
            None if at_terminal && has_clock => Some(Duration::from_secs(SECONDS_ALLOWED.into())),
            given => given,
        };
        ensure!(has_clock || clock.is_none(), "{} has no clock", game.about().title);
        let seats = self.seats(game.seats().len())?;
        let is_timed = self.clock.is_some() && clock.is_some();
        ensure!(
            !is_timed || seats.contains(&None),
            "--clock has no effect, since it times people and no seat is `human`"
        );

        let resumed = matches!(start, Start::Record(_)) && !has_extension(&self.source, &["scenario"]);
        let mut console = Stdio::new(Duration::from_millis(self.pace.into()), resumed.then_some(&self.source));
        // Finds a path that cannot or may not be written before anyone has played.
        if let Some(path) = &self.save {
            console.may_replace(path)?;
            Output::create(path)?;
        }
        let request = PlayRequest {
            start,
            seats,
            seed: seed_or_random(self.seed),
            clock,
            record: self.save.clone(),
            coloured: console::colors_enabled(),
            prepare: &|agent| train_agent(game, agent, None),
        };
        let exit = game.notated()?.play(request, &mut console).map_err(|error| match error {
            CatalogError::Agent(error) => anyhow::Error::new(error).context("a seat takes `human` or an agent"),
            other => in_position(other),
        })?;
        if let Exit::Forfeited(seat) = exit {
            game.check_bots()?;
            console.print(&format!("Result: {} forfeits.\n", game.seats()[seat]))?;
        }
        console.close()?;
        Ok(if exit == Exit::Interrupted { Status::Interrupted } else { Status::Done })
    }

    /// The agent in each seat, or `None` for a person.
    fn seats(&self, seats: usize) -> Result<Vec<Option<&str>>> {
        let named = self.agents.len();
        ensure!(named <= seats, "--agents names {named} players, but the game has {}", counted(seats as u64, "seat"));
        let agents = self.agents.iter().chain(self.agents.last().into_iter().cycle()).take(seats);
        agents
            .map(|agent| match fold(agent).as_str() {
                "human" => Ok(None),
                typed if strsim::damerau_levenshtein(typed, "human") <= 2 => {
                    bail!("unknown agent {}. Did you mean `human`?", quote(agent))
                }
                _ => Ok(Some(agent.as_str())),
            })
            .collect()
    }
}
