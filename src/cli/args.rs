//! Arguments that several commands share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::agent::Player;
use crate::catalog::GameId;
use crate::game::{About, Notation, Title};
use crate::options::Settings;
use crate::sim::Shard;
use crate::text::Source;

/// A game and its options.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// `parquet` or `parques`
    #[arg(value_parser = GameId::find)]
    pub(super) game: GameId,
    #[command(flatten)]
    rules: RuleArgs,
}

impl GameArgs {
    pub(super) fn settings(&self) -> Result<Settings> {
        self.rules.settings(self.game.about())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// Sets an option; `fairboard rules GAME` lists them. Wins over --rules and --preset
    #[arg(short = 'r', long = "rule", value_name = "KEY=VALUE")]
    rule: Vec<String>,
    /// Sets the options in a file, one `key = value` a line. Wins over --preset
    #[arg(long = "rules", value_name = "FILE.toml")]
    files: Vec<PathBuf>,
    /// Sets the options of a preset: `written`, or for Parqués `traditional`
    #[arg(long, value_name = "NAME")]
    preset: Vec<String>,
}

impl RuleArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.rule.is_empty() && self.files.is_empty() && self.preset.is_empty()
    }

    /// Sets these options on top of others, without checking that they agree.
    pub(super) fn apply(&self, settings: &mut Settings) -> Result<()> {
        self.preset.iter().try_for_each(|preset| settings.set_preset(preset))?;
        self.files.iter().try_for_each(|path| settings.read_file(&Source::read(path)?))?;
        Ok(self.rule.iter().try_for_each(|setting| settings.assign(setting))?)
    }

    pub(super) fn settings(&self, about: &About) -> Result<Settings> {
        let mut settings = Settings::new(about.schema);
        self.apply(&mut settings)?;
        settings.check()?;
        Ok(settings)
    }
}

#[derive(clap::Args)]
pub(super) struct PositionArg {
    /// A position in the notation of the rules page [default: the setup, with Blue or Red to act]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) position: Option<String>,
}

impl PositionArg {
    pub(super) fn state<G: Notation>(&self, game: &G) -> Result<G::State> {
        self.position
            .as_ref()
            .map_or_else(|| Ok(game.start(0)), |text| game.read_position(text).context("in --position"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Engine {
    /// Follows the rulebook clause by clause
    Reference,
    /// The engine that simulations use
    Fast,
}

/// What decides the games of a run, besides its rules and agents.
#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The seed [default: picked at random, and printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Leaves a game unfinished after so many turns [default: 1000 for Parquet, 10000 for Parqués]
    #[arg(long, value_name = "N")]
    pub(super) max_turns: Option<u32>,
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T")]
    pub(super) threads: Option<usize>,
}

/// How a long run is split and taken up again.
#[derive(clap::Args)]
pub(super) struct PartArgs {
    /// Plays only part I, from 1, of N; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = Shard::read)]
    pub(super) shard: Option<Shard>,
    /// Discards an unfinished run at the output. Without it, the same command resumes the run, and another is refused
    #[arg(long)]
    pub(super) restart: bool,
}

impl PartArgs {
    /// The seed given, or else that of the unfinished run, or else a new one.
    pub(super) fn seed(&self, given: Option<u64>, unfinished: Option<u64>) -> Result<u64> {
        ensure!(given.is_some() || self.shard.is_none(), "--shard needs --seed, so that the parts are of one run");
        Ok(seed_or_random(given.or(unfinished)))
    }
}

/// What to do about an unfinished run that is in the way.
pub(super) const RESTART_HINT: &str = "Resume it by its own command, or add --restart to discard it";

/// The seed given, or a new one that is short enough to type and exact in any reader of JSON.
pub(super) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| rand::random::<u32>().into())
}

pub(super) const AGENTS_HELP: &str = "random, greedy, search:N, mcts:N, spoiler:N, autoplay, perfect, or a level: novice, club, \
    expert. Any of them may be followed by :slip=RATE and :overlook=RATE";

pub(super) fn players<G: Title>(game: &G, agents: &[String]) -> Result<Vec<Player<G>>> {
    Ok(agents.iter().map(|agent| Player::named(game, agent)).collect::<Result<_, _>>()?)
}

/// A game's name and its rules, to head a result.
pub(super) fn heading(about: &About, settings: &Settings) -> String {
    format!("{}, {settings}", about.title)
}
