//! `fairboard balance`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use super::args::{AGENTS_HELP, PartArgs, RESTART_HINT, RuleArgs, RunArgs, game_or_file};
use super::bots::BotArgs;
use super::status::Status;
use super::study::{self, Folder, Session};
use super::terminal;
use crate::balance::{Design, Games, Level, Plan, Results};
use crate::catalog::{Catalog, Listing};
use crate::language::Language;
use crate::options::{FORBID, POSITION, SETUP, Settings};
use crate::sim::{Shard, Stamp};
use crate::text::{Source, counted, quote, shell_word};

/// Compares rule variants at several levels of skill, and writes a report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard balance parquet --vary leaps=any,forward --out study
  fairboard balance parques -r players=2 --each-option --agents random,club --games 100000,10000 --out study
  fairboard balance study.toml --out study")]
pub(super) struct Args {
    /// A game, or a study file, whose settings the flags override
    #[arg(value_name = "GAME|STUDY.toml")]
    source: PathBuf,
    /// The folder for summary.csv, report.md and report.html
    #[arg(long, value_name = "DIR", required_unless_present_any = ["dry_run", "train"])]
    out: Option<PathBuf>,
    /// Tries each of these values of an option, or of `preset`. Several make a grid
    #[arg(long, value_name = "KEY=V1,V2…")]
    vary: Vec<String>,
    /// Also tries every other value of every option, one at a time
    #[arg(long)]
    each_option: bool,
    /// Compares and recommends only among variants that share their value of this option
    #[arg(long, value_name = "KEY")]
    group: Option<String>,
    /// The levels, from the weakest; each takes every seat, or is a mixed table like master+novice [default: random,novice,club,master]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', long_help = AGENTS_HELP)]
    agents: Vec<String>,
    /// `auto` plays until each verdict is settled. Or the games of each variant, for all levels or for each [default: auto]
    #[arg(long, value_name = "auto|N[,M…]", value_delimiter = ',')]
    games: Vec<Games>,
    /// The most games in all, with `auto`. A larger one continues a finished study [default: a limit for each level]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// How many independent learners `master` stands for. More of them narrow its intervals [default: 6]
    #[arg(long, value_name = "N")]
    learners: Option<u64>,
    /// Also learns a best reply to `master` in each variant, and reports what it wins
    #[arg(long)]
    best_reply: bool,
    /// Also forbids each event to one player in turn, and reports what that costs them
    #[arg(long)]
    restricted_play: bool,
    /// How many points a win share may be from even and still be fair [default: 2]
    #[arg(long, value_name = "POINTS")]
    margin: Option<f64>,
    /// Recommends no variant whose mean length is over so many turns
    #[arg(long, value_name = "TURNS")]
    max_length: Option<f64>,
    /// Recommends no variant whose mean length is over so many minutes
    #[arg(long, value_name = "MINUTES")]
    max_minutes: Option<f64>,
    /// Recommends no variant in which skill plays a smaller part than this; the rest is luck
    #[arg(long, value_name = "PERCENT")]
    min_skill: Option<f64>,
    /// The level at which the recommendation is confirmed [default: the last]
    #[arg(long, value_name = "AGENT")]
    confirm: Option<String>,
    /// The games that confirm it [default: as many as the last level has]
    #[arg(long, value_name = "N")]
    confirm_games: Option<u64>,
    /// The time that a person takes over an action, for lengths in minutes [default: 8 in Parquet, 4 in Parqués]
    #[arg(long, value_name = "SECONDS")]
    seconds_per_action: Option<f64>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    part: PartArgs,
    /// Makes the shard one of the round that this checkpoint is at, which `merge --round` wrote
    #[arg(long, value_name = "FILE", requires = "shard")]
    after: Option<PathBuf>,
    /// Also writes a CSV of each variant's and level's games, in DIR/games
    #[arg(long, conflicts_with = "shard")]
    game_csvs: bool,
    /// Prints the plan, and plays nothing
    #[arg(long)]
    dry_run: bool,
    /// Trains the study's learners into the cache, from where they can be sent to shards, and plays nothing
    #[arg(long, conflicts_with_all = ["out", "dry_run", "json"])]
    train: bool,
    /// The language of the report, its plots and its replay pages: en or es
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
    /// Prints the verdicts and recommendations as JSON
    #[arg(long, conflicts_with_all = ["shard", "dry_run"])]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let (game, mut design, source) = self.open(catalog)?;
        let flags = self.amend(&mut design)?;
        let folder = self.out.as_deref().filter(|_| !self.dry_run).map(Folder::lock).transpose()?;
        let resumable = folder.as_ref().filter(|_| !self.part.restart);
        let earlier = resumable.map(Folder::unfinished).transpose().context(RESTART_HINT)?.flatten();
        // A larger budget takes up the finished study that is there, with its seed.
        let finished =
            resumable.filter(|_| earlier.is_none() && design.staff.budget.is_some()).and_then(Folder::finished);
        let continued = finished.filter(|finished| {
            let seed = design.seed.unwrap_or(finished.plan.seed);
            plan(&game, &design, seed).is_ok_and(|plan| plan.continues(&finished.plan))
        });
        let seed =
            self.part.seed(design.seed, earlier.as_ref().or(continued.as_ref()).map(|earlier| earlier.plan.seed))?;
        // A study that an earlier release began goes on at its version, and with what were then the defaults.
        let version = earlier.as_ref().map(|earlier| earlier.stamp.version(Plan::PART)).filter(|&version| version < 3);
        design.staff.defaults_of = version;
        let mut plan = plan(&game, &design, seed)?;
        if let Some((version, earlier)) = version.zip(earlier.as_ref()) {
            plan = plan.at_version(version).with_events_of(&earlier.plan.events);
        }
        plan.command = Some(format!("fairboard balance {}{flags} --seed {seed} --out study", shell_word(&source)));
        let for_a_choice = design.staff.confirm.is_some()
            || design.staff.confirm_games.is_some()
            || design.max_length.or(design.max_minutes).or(design.min_skill).is_some();
        if for_a_choice && plan.contested_baselines().next().is_none() {
            terminal::note("warning: with no variants to choose between, nothing is recommended or confirmed");
        }
        let mut description = describe(&plan);
        let bots = &if self.dry_run { Vec::new() } else { self.bots.start()? };
        let Some(folder) = folder else {
            terminal::print(&description)?;
            if self.train {
                let variants = study::open_variants(&game, &plan, bots)?;
                terminal::print(&study::needs(&variants, &plan, &plan.jobs())?.store(self.run.threads)?)?;
            }
            return Ok(Status::Done);
        };
        let mut results = Results::new(Stamp::new(&game.study_versions(&plan)?), plan, self.part.shard);
        if let Some(path) = &self.after {
            results.follow(&study::load(path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        }
        if earlier.as_ref().or(continued.as_ref()).is_some_and(|earlier| results.take_over(earlier)) {
            description += &format!("  goes on  from {}\n", counted(results.progress().played, "game"));
        } else if let Some(earlier) = earlier {
            let other_shard = (earlier.shard != results.shard).then(|| Shard::difference(results.shard, earlier.shard));
            let other_round =
                (results.shard.is_some() && !results.is_in_step_with(&earlier)).then(|| "another round".to_owned());
            if let Some(difference) = results.difference(&earlier).or(other_shard).or(other_round) {
                let command = earlier.plan.command.unwrap_or_default();
                bail!("{folder} holds an unfinished study that has {difference} ({command}). {RESTART_HINT}");
            }
            results.runs = earlier.runs;
        }
        let session = Session {
            catalog,
            bots,
            folder,
            threads: self.run.threads,
            game_csvs: self.game_csvs,
            json: self.json,
            language: self.lang,
        };
        session.complete(results, &description)
    }

    /// The game and the design that the first argument names, and how a command that repeats the study names them.
    fn open(&self, catalog: &Catalog) -> Result<(Listing, Design, String)> {
        if let Some(game) = game_or_file(catalog, &self.source)? {
            let about = game.about();
            let mut design = Design::new(Settings::new(about.schema));
            design.staff.bots = self.bots.names();
            return Ok((game, design, about.name.to_owned()));
        }
        let (game, design) =
            Design::read(&Source::read(&self.source)?, self.bots.names(), |name| catalog.find_with_about(name))?;
        // Without its folder, so that shards played in different places agree.
        Ok((game, design, self.source.file_name().unwrap_or_default().to_string_lossy().into_owned()))
    }

    /// Sets what the flags say, and gives those that bear on the results, each after a space.
    fn amend(&self, design: &mut Design) -> Result<String> {
        // A flag overrides the study file, so varying an option lifts the file's setting of it.
        self.vary.iter().filter_map(|axis| axis.split_once('=')).for_each(|(option, _)| design.base.unset(option));
        let in_file = design.base.clone();
        let mut words = Vec::new();
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        self.rules.apply(&mut design.base)?;
        for (name, value) in design.base.given_since(&in_file) {
            match name {
                SETUP | POSITION | FORBID => flag(&format!("--{name}"), value),
                _ => flag("-r", format!("{name}={value}")),
            }
        }
        for axis in &self.vary {
            let (option, values) =
                axis.split_once('=').with_context(|| format!("--vary takes KEY=V1,V2…, not {}", quote(axis)))?;
            design.vary(option, values.split(',')).map_err(|cause| anyhow!(cause))?;
            flag("--vary", axis.clone());
        }
        if let Some(option) = &self.group {
            design.group_by(option)?;
            flag("--group", option.clone());
        }
        // A command may hold a secret, and reports are shared.
        self.bots.names().into_iter().for_each(|name| flag("--bot", format!("{name}=COMMAND")));
        if !self.agents.is_empty() {
            design.staff.agents.clone_from(&self.agents);
            flag("--agents", self.agents.join(","));
        }
        if !self.games.is_empty() {
            design.staff.games.clone_from(&self.games);
            design.staff.budget.take_if(|_| self.games != [Games::Auto]);
            flag("--games", self.games.iter().map(Games::to_string).collect::<Vec<_>>().join(","));
        } else if self.budget.is_some() {
            design.staff.games.clear();
        }
        macro_rules! set {
            ($($name:literal $($field:ident).+ = $value:expr;)+) => {$(
                if let Some(value) = &$value {
                    design.$($field).+ = Some(value.to_owned());
                    flag($name, value.to_string());
                }
            )+};
        }
        set! {
            "--budget" staff.budget = self.budget;
            "--learners" staff.learners = self.learners;
            "--margin" margin = self.margin;
            "--max-length" max_length = self.max_length;
            "--max-minutes" max_minutes = self.max_minutes;
            "--min-skill" min_skill = self.min_skill;
            "--confirm" staff.confirm = self.confirm;
            "--confirm-games" staff.confirm_games = self.confirm_games;
            "--seconds-per-action" seconds_per_action = self.seconds_per_action;
            "--max-turns" max_turns = self.run.max_turns;
        }
        design.seed = self.run.seed.or(design.seed);
        design.each_option |= self.each_option;
        design.best_reply |= self.best_reply;
        design.restricted_play |= self.restricted_play;
        words.extend(self.restricted_play.then(|| "--restricted-play".to_owned()));
        words.extend(self.each_option.then(|| "--each-option".to_owned()));
        words.extend(self.best_reply.then(|| "--best-reply".to_owned()));
        Ok(words.iter().map(|word| format!(" {}", shell_word(word))).collect())
    }
}

/// A design's plan, with the recipes of the models that its agents have from files.
fn plan(game: &Listing, design: &Design, seed: u64) -> Result<Plan> {
    let mut plan = design.plan(&**game, seed)?;
    plan.recipes = game.clone().open(plan.variants[0].settings(game.about())?)?.recipes(&plan.built_in_agents())?;
    Ok(plan)
}

/// The plan, for a reader.
fn describe(plan: &Plan) -> String {
    let levels: Vec<String> = plan.levels.iter().map(Level::to_string).collect();
    let variants: String = plan.variants.iter().map(|variant| format!("  variant  {}\n", variant.name)).collect();
    let skipped: String = plan.skipped.iter().map(|(name, reason)| format!("  skipped  {name}: {reason}\n")).collect();
    let confirmations = plan.contested_baselines().count() as u64;
    let mut then = Vec::new();
    if !plan.restricted.is_empty() {
        then.push(format!("{}, at {}", counted(plan.restricted.len() as u64, "restriction"), plan.strongest().agent));
    }
    if plan.opening_games() > 0 {
        then.push(format!(
            "every first turn, at {} ({})",
            plan.strongest().agent,
            counted(plan.opening_games(), "game")
        ));
    }
    if confirmations > 0 {
        let what =
            if plan.auto { "a confirmation of any change".to_owned() } else { counted(confirmations, "confirmation") };
        then.push(format!("{what} on fresh seeds, at {}", plan.confirmation));
    }
    let then: String = then.iter().map(|step| format!("  then     {step}\n")).collect();
    let planned: u64 = plan.jobs().iter().map(|job| job.games).sum();
    let games = match plan.budget {
        Some(budget) => format!("until settled, in at most {}", counted(budget, "game")),
        None if plan.auto => "until settled".to_owned(),
        None => counted(planned + confirmations * plan.confirmation.games + plan.opening_games(), "game"),
    };
    format!("{}: {games}, seed {}\n{variants}{skipped}  levels   {}\n{then}", plan.title, plan.seed, levels.join(", "))
}
