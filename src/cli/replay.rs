//! `fairboard replay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::args::{AGENTS_HELP, RuleArgs, game_or_file, run_spec};
use super::models::Needs;
use super::status::Status;
use super::{guard, terminal};
use crate::catalog::{AnyGame, Catalog, Listing, Recorded};
use crate::output::Output;
use crate::report::viewer::Remarks;
use crate::sim::{Manifest, RunSpec};
use crate::text::{Source, counted};
use crate::verify::scenario::{Fault, Scenario};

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
struct Replay<'g> {
    game: Box<dyn Recorded + 'g>,
    title: String,
    remarks: Remarks,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let named = game_or_file(catalog, &self.source)?;
        let is_csv = self.source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        let Some(index) = self.index else {
            ensure!(named.is_none() && !is_csv, "say which game of the run: give its `game_index`, such as 0");
            ensure!(!self.describes_a_run(), "a record or scenario gives its own rules and actions, so no flag may");
            let source = Source::read(&self.source)?;
            let (scenario, game) = catalog.open_scenario(&source)?;
            return self.show(&game, || scripted(&game, &source, &scenario));
        };
        let from_csv = named.is_none();
        let (game, run) = named.map_or_else(|| self.stored(catalog, index), |game| self.described(game))?;
        self.show(&game, || self.simulated(&game, &run, index, from_csv))
    }

    fn describes_a_run(&self) -> bool {
        self.seed.is_some() || self.max_turns.is_some() || !self.agents.is_empty() || !self.rules.is_empty()
    }

    /// The run that the flags describe.
    fn described(&self, game: Listing) -> Result<(AnyGame, RunSpec)> {
        let seed = self.seed.context("give the run's --seed, or its CSV in place of the game")?;
        let game = self.rules.open(game)?;
        let agents = if self.agents.is_empty() { &["random".to_owned()] } else { &self.agents[..] };
        let run = run_spec(&game, agents, seed, self.max_turns)?;
        Ok((game, run))
    }

    /// The run that the manifest beside the CSV describes.
    fn stored(&self, catalog: &Catalog, index: u64) -> Result<(AnyGame, RunSpec)> {
        ensure!(
            !self.describes_a_run(),
            "a CSV's manifest gives the seed, rules, agents and turn limit, so no flag may"
        );
        let beside = Manifest::beside(&self.source);
        ensure!(
            beside.exists() || !self.source.exists(),
            "{} has no manifest: if the CSV has been renamed or moved, rename its NAME.manifest.json to {}",
            self.source.display(),
            beside.display()
        );
        let source = Source::read(if beside.exists() { &beside } else { &self.source })?;
        let manifest = Manifest::read(&source)?;
        ensure!(
            index < manifest.games,
            "{} has {}, numbered from 0",
            self.source.display(),
            counted(manifest.games, "game")
        );
        let models: Vec<PathBuf> = manifest.agents.iter().filter_map(|agent| guard::model_file(agent)).collect();
        for (flag, output) in [("save", &self.save), ("html", &self.html)] {
            output.iter().try_for_each(|output| guard::spare(flag, output, &models))?;
        }
        let game = catalog.game_of(&manifest)?;
        let run = manifest.run();
        manifest.stamp.require(&game.versions(&run)?).map_err(|cause| source.error(None, cause))?;
        Ok((game, run))
    }

    fn simulated<'g>(&self, game: &'g AnyGame, run: &RunSpec, index: u64, from_csv: bool) -> Result<Replay<'g>> {
        Needs::of(game, run)?.train(None)?;
        let (record, played) = game.notated()?.replay(run, index)?;
        let differs = from_csv.then(|| game.layout(run).compare_row(&self.source, &record)).transpose()?.flatten();
        let title = format!("{game}: game {index} of seed {}, {}", run.seed, run.agents.join(", "));
        let verdict = played.validate(&record).and(differs.map_or(Ok(()), Err));
        let failure = verdict.err().map(|reason| format!("{title}: {reason}"));
        Ok(Replay { game: played, title, remarks: Remarks { failure, ..Remarks::default() } })
    }

    /// Opens the outputs, then has the game played, and writes it. One that fails is shown as far as it got.
    fn show<'g>(&self, rules: &AnyGame, play: impl FnOnce() -> Result<Replay<'g>>) -> Result<Status> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        let save = open(&self.save)?;
        let html = open(&self.html)?;
        let Replay { game, title, remarks } = play()?;
        if let Some(html) = html {
            html.finish(game.page(&title, &remarks))?;
        }
        if let Some(save) = save.filter(|_| remarks.failure.is_none()) {
            save.finish(game.script(&title))?;
        }
        if self.json {
            terminal::print_json(&game.json(self.index))?;
        } else if self.html.is_none() {
            terminal::print(&format!("{title}\n\n{}", game.listing(self.boards)))?;
            if remarks.failure.is_none() {
                let engine = if rules.listed.has_reference() { "reference engine" } else { "engine" };
                terminal::print(&format!("The {engine} accepts all {}.\n", counted(game.length(), "action")))?;
            }
        }
        let Some(failure) = remarks.failure else { return Ok(Status::Done) };
        terminal::note(&format!("error: {failure}"));
        Ok(Status::CheckFailed)
    }
}

/// The game of a record or a scenario, under the comment at its top.
fn scripted<'g>(game: &'g AnyGame, source: &Source, scenario: &Scenario) -> Result<Replay<'g>> {
    let (played, result) = game.notated()?.scripted(scenario);
    let failure = match result {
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
        game: played,
        title: format!("{game}: {name}"),
        remarks: Remarks { about: comment.join(" "), failure },
    })
}
