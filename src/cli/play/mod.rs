//! `fairboard play`.

mod stdio;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::args::{AGENTS_HELP, RuleArgs, game_or_file, in_position, refuses_a_file};
use super::bots::BotArgs;
use super::progress::train_agent;
use super::status::Status;
use super::terminal;
use crate::browser::{Booking, Host, Options, Server};
use crate::catalog::{AnyGame, Catalog, CatalogError, Program, Start, TableRequest};
use crate::language::Language;
use crate::output::{Output, is_stream};
use crate::play::{Console, Exit, HUMAN, Label, SECONDS_ALLOWED, Session, Shelf};
use crate::sim::seed_or_random;
use crate::study_folder::{self, StudyFolder};
use crate::text::{Source, counted, fold, number, quote};
use crate::verify::logs::has_extension;
use stdio::Stdio;

/// Where a table in the browser keeps its games, unless it is told.
const USUAL_FOLDER: &str = "fairboard-games";

/// Plays a game at the terminal or in the browser, between any mix of people and agents
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard play parquet --agents human,expert
  fairboard play parques --preset traditional --agents human,human,club --browser
  fairboard play study --browser
  fairboard play ours.record --agents human,human,club --save ours.record")]
pub(super) struct Args {
    /// A game, a record to resume, or a study's folder
    #[arg(value_name = "GAME|RECORD|DIR")]
    source: PathBuf,
    /// Which of a study's variants to play [default: the one that it advises]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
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
    /// A person's time for each roll of Parqués [default: 20 at a terminal or in the browser, else off]
    #[arg(long, value_name = "SECONDS|off", value_parser = read_clock)]
    clock: Option<Duration>,
    /// The pause, at a terminal or in the browser, between the plays that no person makes
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 500)]
    pace: u16,
    /// Keeps the game in this file, as a record that `check`, `replay` and `play` read. It must be new, or the record resumed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Serves the table as a page, on this machine only, and prints its address
    #[arg(long)]
    browser: bool,
    /// Does not open that page
    #[arg(long, requires = "browser")]
    no_open: bool,
    /// The language of that page: en or es [default: that of a study's report, or else en]
    #[arg(long, value_name = "LANGUAGE", requires = "browser")]
    lang: Option<Language>,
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

/// What is to be played, once the arguments have been checked.
struct Seating<'a> {
    game: AnyGame,
    bots: Vec<Arc<Program>>,
    start: Start,
    label: Label,
    clock: Option<Duration>,
    /// The folder of the study that the game is a variant of.
    study: Option<&'a Path>,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let is_study = self.source.is_dir() && catalog.find(&self.source.to_string_lossy()).is_err();
        let study = is_study.then_some(self.source.as_path());
        let (game, start) = self.open(catalog, study)?;
        let bots = self.bots.seat(&self.agents)?;
        let game = game.with_bots(&bots)?;
        let agents = self.agents(&game)?;
        let clock = self.clock(&game, &agents)?;
        let label = Label {
            asked: self.asked(&game, &start, &agents),
            agents,
            seed: seed_or_random(self.seed),
            is_helped: false,
        };
        let seating = Seating { game, bots, start, label, clock, study };
        if self.browser { self.in_browser(catalog, seating) } else { self.at_terminal(catalog, seating) }
    }

    fn open(&self, catalog: &Catalog, study: Option<&Path>) -> Result<(AnyGame, Start)> {
        let drawn = self.first.clone().map_or(Start::Draw, Start::First);
        if let Some(folder) = study {
            ensure!(self.rules.is_empty(), "a study gives its own rules, so no flag may");
            return Ok((study_folder::open_variant(folder, self.variant.as_deref(), catalog)?, drawn));
        }
        ensure!(self.variant.is_none(), "--variant is for the folder of a study");
        if let Some(listing) = game_or_file(catalog, &self.source)? {
            let (mut game, position) = self.rules.open_at(listing.clone())?;
            if refuses_a_file(&game, &self.agents) {
                game = self.rules.open(listing)?;
            }
            return Ok((game, position.map_or(drawn, Start::Position)));
        }
        let untouched = self.rules.is_empty() && self.first.is_none();
        ensure!(untouched, "a record gives its own rules and start, so no flag may");
        let (scenario, game) = catalog.open_scenario(&Source::read(&self.source)?)?;
        Ok((game, Start::Record(scenario)))
    }

    /// Each by its canonical name.
    fn agents(&self, game: &AnyGame) -> Result<Vec<String>> {
        let (named, seats) = (self.agents.len(), game.seats().len());
        ensure!(named <= seats, "--agents names {named} players, but the game has {}", counted(seats as u64, "seat"));
        let name = |agent: &String| match fold(agent).as_str() {
            HUMAN => Ok(HUMAN.to_owned()),
            typed if strsim::damerau_levenshtein(typed, HUMAN) <= 2 => {
                bail!("unknown agent {}. Did you mean `human`?", quote(agent))
            }
            _ => game.read_agent(agent).map(|spec| spec.name).map_err(|error| at_a_seat(error.into())),
        };
        self.agents.iter().map(name).collect()
    }

    fn clock(&self, game: &AnyGame, agents: &[String]) -> Result<Option<Duration>> {
        let is_watched = self.browser || io::stdin().is_terminal() && io::stdout().is_terminal();
        let has_clock = game.about().clauses().any(|(clause, _)| clause == "clock");
        let Some(given) = self.clock else {
            return Ok((is_watched && has_clock).then_some(Duration::from_secs(SECONDS_ALLOWED.into())));
        };
        if given.is_zero() {
            return Ok(None);
        }
        ensure!(has_clock, "{} has no clock", game.about().title);
        ensure!(
            agents.iter().any(|agent| agent == HUMAN),
            "--clock has no effect, since it times people and no seat is `human`"
        );
        Ok(Some(given))
    }

    /// What tells this command's games from another's.
    fn asked(&self, game: &AnyGame, start: &Start, agents: &[String]) -> String {
        let start = match start {
            Start::Draw => None,
            Start::First(text) | Start::Position(text) => Some(text.clone()),
            Start::Record(_) => Some(self.source.display().to_string()),
        };
        let parts = [Some(game.to_string()), Some(agents.join(",")), start, self.seed.map(|seed| seed.to_string())];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    /// The record that the game goes on from, which `--save` may replace.
    fn resumed(&self, start: &Start) -> Option<&Path> {
        (matches!(start, Start::Record(_)) && !has_extension(&self.source, &["scenario"])).then_some(&self.source)
    }

    fn at_terminal(
        &self,
        catalog: &Catalog,
        Seating { game, start, label, clock, study, .. }: Seating<'_>,
    ) -> Result<Status> {
        let mut console = Stdio::new(Duration::from_millis(self.pace.into()), self.resumed(&start));
        // Finds a path that cannot or may not be written before anyone has played.
        if let Some(path) = &self.save {
            console.may_replace(path)?;
            Output::create(path)?;
        }
        let prepare = |agent: &str| train_agent(&game, agent, None);
        let request = TableRequest { start: &start, agents: &label.agents, seed: label.seed };
        let table = game.notated()?.table(&request, &prepare).map_err(at_a_seat)?;
        let study = study.filter(|_| self.save.is_none() && table.has_people());
        let playtest = study.map(|folder| study_folder::shelf(folder).claim()).transpose()?;
        let (record, label) = (playtest.or(self.save.clone()), study.and(Some(label)));
        let exit = Session { table, clock, record, label, coloured: console::colors_enabled() }.run(&mut console)?;
        if let Exit::Forfeited(seat) = exit {
            game.check_bots()?;
            console.print(&format!("Result: {} forfeits.\n", game.seats()[seat]))?;
        }
        console.close()?;
        if exit == Exit::Finished {
            update_report(catalog, study);
        }
        Ok(if exit == Exit::Interrupted { Status::Interrupted } else { Status::Done })
    }

    fn in_browser(
        &self,
        catalog: &Catalog,
        Seating { game, bots, start, label, clock, study }: Seating<'_>,
    ) -> Result<Status> {
        game.check_seating(&label.agents).map_err(|error| at_a_seat(error.into()))?;
        game.table_without_agents(&start).map_err(at_a_seat)?;
        let mut shelf = self.shelf(&game, &start, study)?;
        let booking = match unfinished(catalog, &mut shelf, &label.asked) {
            Some(booking) => booking,
            None => Booking { settings: game.settings.clone(), start, label },
        };
        let server = Server::start()?;
        terminal::print(&format!("{}\n", server.address))?;
        terminal::note(
            "The table is open at that address. Ctrl-C closes it, and the same command goes on with the game.",
        );
        if !self.no_open
            && let Err(error) = open::that_detached(&server.address)
        {
            terminal::note(&format!("warning: no browser could be opened: {error}"));
        }
        let language = self.lang.or_else(|| study_folder::language_of(study?)).unwrap_or_default();
        let host = Host {
            server,
            catalog,
            game: game.about().name,
            bots: &bots,
            options: Options { language, pace: Duration::from_millis(self.pace.into()), clock },
            shelf: RefCell::new(shelf),
            on_finish: &|| update_report(catalog, study.filter(|_| self.save.is_none())),
        };
        host.run(booking).map(|()| Status::Done)
    }

    fn shelf(&self, game: &AnyGame, start: &Start, study: Option<&Path>) -> Result<Shelf> {
        let Some(path) = &self.save else {
            let usual = || Shelf::new(Path::new(USUAL_FOLDER).join(game.about().name).with_extension("record"));
            return Ok(study.map_or_else(usual, study_folder::shelf));
        };
        ensure!(!is_stream(path), "--save needs a file, since a table in the browser keeps many games");
        let mut shelf = Shelf::new(path.clone());
        let is_labelled = Source::read(path).is_ok_and(|record| Label::of(&record).is_some());
        if !is_labelled {
            Stdio::new(Duration::ZERO, self.resumed(start)).may_replace(path)?;
        }
        if !is_labelled
            || self.resumed(start).is_some_and(|source| same_file::is_same_file(source, path).unwrap_or(false))
        {
            shelf.go_on_with(path.clone());
        }
        Ok(shelf)
    }
}

/// The game that the same command left unfinished, if any. It goes on in its own file.
fn unfinished(catalog: &Catalog, shelf: &mut Shelf, asked: &str) -> Option<Booking> {
    let (path, record, label) = shelf.latest(asked)?;
    let (scenario, game) = catalog.open_scenario(&record).ok()?;
    let start = Start::Record(scenario);
    if game.table_without_agents(&start).ok()?.is_over() {
        return None;
    }
    terminal::note(&format!("Going on with {}.", path.display()));
    shelf.go_on_with(path);
    Some(Booking { settings: game.settings.clone(), start, label })
}

/// Brings people's games into a study's report. The game is kept even if that fails.
fn update_report(catalog: &Catalog, study: Option<&Path>) {
    if let Some(Err(error)) = study.map(|folder| StudyFolder::lock(folder)?.add_playtests(catalog, &mut terminal::note))
    {
        terminal::note(&format!("warning: the report is left as it is: {error}"));
    }
}

fn at_a_seat(error: CatalogError) -> anyhow::Error {
    match error {
        CatalogError::Agent(error) => anyhow::Error::new(error).context("a seat takes `human` or an agent"),
        other => in_position(other),
    }
}
