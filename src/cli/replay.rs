//! `fairboard replay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::args::{AGENTS_HELP, RuleArgs, heading, players};
use super::{Status, terminal};
use crate::catalog::{GameId, open_scenario, with_game};
use crate::game::scene::Scenic;
use crate::game::{Next, Record, Title};
use crate::options::Settings;
use crate::output::Output;
use crate::report::trace::trace;
use crate::report::viewer::{Remarks, page_with};
use crate::sim::{Manifest, Simulation};
use crate::text::{Source, counted};
use crate::verify::lockstep::validate;
use crate::verify::scenario::{Fault, Scenario, Script, run};

/// Shows a game of a run, a record or a scenario turn by turn, with the reference engine as referee
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard replay games.csv 17
  fairboard replay parquet 17 --seed 1 --agents club -r leaps=forward
  fairboard replay my-doubt.scenario --html doubt.html")]
pub(super) struct Args {
    /// A CSV that `simulate` wrote, a game's name with the run's --seed, rules and agents, or a record or scenario
    #[arg(value_name = "CSV|GAME|FILE")]
    source: PathBuf,
    /// The game's `game_index` in its run
    index: Option<u64>,
    /// The run's seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The run's agents [default: random]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', long_help = AGENTS_HELP)]
    agents: Vec<String>,
    /// The run's turn limit [default: the game's]
    #[arg(long, value_name = "N")]
    max_turns: Option<u32>,
    /// Draws the board after every turn
    #[arg(long)]
    boards: bool,
    /// Saves the game as a record that `check` reads
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Writes the game as a page to step through in a browser, in place of the listing
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Prints the game as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A game to show, wherever it came from.
struct Replay<G: Title> {
    game: G,
    settings: Settings,
    title: String,
    start: G::State,
    actions: Vec<G::Action>,
    remarks: Remarks,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let named = GameId::find(&self.source.to_string_lossy());
        let is_csv = self.source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        let (manifest, index) = match (&named, self.index) {
            (Err(unknown), _) if self.source.extension().is_none() && !self.source.exists() => bail!("{unknown}"),
            (Err(_), None) if !is_csv => return self.run_file(),
            (_, None) => bail!("say which game of the run: give its `game_index`, such as 0"),
            (Ok(game), Some(index)) => (self.described(*game)?, index),
            (Err(_), Some(index)) => (self.stored(index)?, index),
        };
        let game = GameId::find(&manifest.game).map_err(|error| anyhow!(error))?;
        with_game!(game, G => self.show(|| self.simulated::<G>(&manifest, index, named.is_err())))
    }

    fn run_file(&self) -> Result<Status> {
        ensure!(!self.describes_a_run(), "a record or scenario gives its own rules and actions, so no flag may");
        let source = Source::read(&self.source)?;
        let (scenario, game, settings) = open_scenario(&source)?;
        with_game!(game, G => self.show(|| scripted::<G>(&source, &scenario, settings)))
    }

    fn describes_a_run(&self) -> bool {
        self.seed.is_some() || self.max_turns.is_some() || !self.agents.is_empty() || !self.rules.is_empty()
    }

    /// The run that the flags describe.
    fn described(&self, game: GameId) -> Result<Manifest> {
        let (about, seed) =
            (game.about(), self.seed.context("give the run's --seed, or its CSV in place of the game")?);
        let agents = if self.agents.is_empty() { vec!["random".to_owned()] } else { self.agents.clone() };
        let max_turns = self.max_turns.unwrap_or(about.max_turns);
        Ok(Manifest::new(about.name, self.rules.settings(about)?.to_json(), agents, seed, u64::MAX, max_turns))
    }

    /// The run that the manifest beside the CSV describes.
    fn stored(&self, index: u64) -> Result<Manifest> {
        ensure!(
            !self.describes_a_run(),
            "a CSV's manifest gives the seed, rules, agents and turn limit, so no flag may"
        );
        let manifest = Manifest::read(&Source::read(&Manifest::beside(&self.source))?)?;
        ensure!(
            index < manifest.games,
            "{} has {}, numbered from 0",
            self.source.display(),
            counted(manifest.games, "game")
        );
        Ok(manifest)
    }

    fn simulated<G: Title>(&self, manifest: &Manifest, index: u64, from_csv: bool) -> Result<Replay<G>> {
        let settings = Settings::from_json(G::ABOUT.schema, &manifest.rules)?;
        let game = G::with_settings(&settings);
        let simulation = Simulation::new(&game)
            .players(players(&game, &manifest.agents)?)
            .seed(manifest.seed)
            .max_turns(manifest.max_turns);
        let (record, actions) = simulation.replay(index)?;
        let differs = from_csv.then(|| simulation.layout().compare_row(&self.source, &record)).transpose()?.flatten();

        let title = format!(
            "{}: game {} of seed {}, {}",
            heading(G::ABOUT, &settings),
            index,
            manifest.seed,
            manifest.agents.join(", ")
        );
        let verdict = validate(&game, &record, &actions).and(differs.map_or(Ok(()), Err));
        let remarks =
            Remarks { failure: verdict.err().map(|reason| format!("{title}: {reason}")), ..Remarks::default() };
        Ok(Replay { start: game.start(record.first), game, settings, title, actions, remarks })
    }

    /// Opens the outputs, then has the game played, and writes it. One that fails is shown as far as it got.
    fn show<G: Title + Scenic>(&self, play: impl FnOnce() -> Result<Replay<G>>) -> Result<Status> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        let (save, html) = (open(&self.save)?, open(&self.html)?);
        let Replay { game, settings, title, start, actions, remarks } = play()?;
        if let Some(html) = html {
            html.finish(page_with(&game, &title, &start, &actions, &remarks))?;
        }
        if let Some(save) = save.filter(|_| remarks.failure.is_none()) {
            save.finish(Script::record(&game, &settings, &title, &start, &actions).text())?;
        }
        if self.json {
            terminal::print_json(&to_json(&game, self.index, &start, &actions))?;
        } else if self.html.is_none() {
            terminal::print(&format!("{title}\n\n{}", trace(&game, &start, &actions, self.boards)))?;
            if remarks.failure.is_none() {
                let checked = counted(actions.len() as u64, "action");
                terminal::print(&format!("The reference engine accepts all {checked}.\n"))?;
            }
        }
        let Some(failure) = remarks.failure else { return Ok(Status::Done) };
        terminal::note(&format!("error: {failure}"));
        Ok(Status::CheckFailed)
    }
}

/// The game of a record or a scenario, under the comment at its top.
fn scripted<G: Title>(source: &Source, scenario: &Scenario, settings: Settings) -> Result<Replay<G>> {
    let (game, played) = (G::with_settings(&settings), run::<G>(scenario, &settings, None));
    let failure = match played.result {
        Ok(()) => None,
        Err(Fault::Malformed(error)) => bail!(error),
        Err(Fault::Failed(mut failure)) => {
            // The listing and the page both end on this board.
            failure.board.clear();
            Some(Fault::Failed(failure).to_string())
        }
    };
    let comment: Vec<&str> = source.text.lines().map_while(|line| line.strip_prefix('#')).map(str::trim).collect();
    let name = Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy();
    Ok(Replay {
        title: format!("{}: {name}", heading(G::ABOUT, &settings)),
        start: played.start.map_or_else(|| game.start(0), |position| game.pack(&position)),
        actions: played.actions,
        remarks: Remarks { about: comment.join(" "), failure },
        game,
        settings,
    })
}

/// `game_index` is null for a game from a file, and `first` for one that starts when it is over.
fn to_json<G: Title + Scenic>(game: &G, index: Option<u64>, start: &G::State, actions: &[G::Action]) -> Value {
    let (mut state, mut record) = (*start, Record::new(0, 0));
    let step = |&action: &G::Action| {
        record.note::<G>(game.apply(&mut state, action));
        json!({"action": game.write_action(action), "position": game.write_position(&state)})
    };
    let steps: Vec<Value> = actions.iter().map(step).collect();
    if let Next::Over(outcome) = game.next(&state) {
        record.outcome = Some(outcome);
    }
    let name = |seat: Option<usize>| seat.map(|seat| game.seat_name(seat));
    json!({
        "game_index": index, "first": name(game.scene(start, None).turn), "outcome": record.ending(),
        "winner": name(record.winner()), "turns": record.turns, "actions": record.actions, "steps": steps,
    })
}
