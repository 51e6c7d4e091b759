//! A study of a catalogued game, kept in a folder: begun or resumed from a spec, joined from shards, and published.

mod files;
mod game_csvs;
mod pages;
mod playtests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::balance::{Driver, Findings, Plan, Results, StudyError, StudySpec, Variant};
use crate::catalog::{AnyGame, Catalog, Listing, Program};
use crate::language::Language;
use crate::options::{OptionError, Settings};
use crate::report::balance::{RULES, RULES_MARK, Report, Tryout, describe_plan};
use crate::sim::{NeededModels, Playable, Resumable, RunSpec, Runner, Shard, Stamp, seed_or_random};
use crate::text::{counted, quote, require};
use files::load_whole;
pub(crate) use files::{RESULTS, StudyFolder, language_of, load};
use game_csvs::GameCsvs;
pub(crate) use playtests::{has_variant, open_variant, shelf};

/// How a study is carried out, which has no bearing on its results.
pub(crate) struct Options<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) bots: &'a [Arc<Program>],
    /// Whether each variant's and level's games are written as a CSV too.
    pub(crate) game_csvs: bool,
    /// By default, that of the folder's report if the study goes on from it, and otherwise English.
    pub(crate) language: Option<Language>,
}

/// Which part of a study to play.
pub(crate) struct Part<'a> {
    pub(crate) shard: Option<Shard>,
    /// The checkpoint of the round that the shard is of.
    pub(crate) after: Option<&'a Path>,
    /// Whether to discard what the folder holds, rather than go on from it.
    pub(crate) restart: bool,
}

/// Opens games with some bots among their agents.
pub(crate) fn opener<'a>(
    listing: &'a Listing,
    bots: &'a [Arc<Program>],
) -> impl Fn(Settings) -> Result<AnyGame, OptionError> + 'a {
    move |settings| {
        let game = listing.clone().open(settings)?;
        game.with_bots(bots).map_err(|error| OptionError::Contradiction(error.to_string()))
    }
}

/// The games of a stored study, unless this program would play them differently.
fn stored_games(results: &Results, catalog: &Catalog, bots: &[Arc<Program>]) -> Result<Vec<AnyGame>, StudyError> {
    let listing = catalog.find(results.plan.game.as_deref().unwrap_or_default()).map_err(|error| error.to_string())?;
    let versions = results.plan.versions(listing.about())?;
    results.stamp.require(&versions).map_err(|cause| format!("the study {cause}"))?;
    results.plan.open_games(listing.about(), &opener(&listing, bots))
}

/// The game of each of the findings' variants, among those of the whole plan. A repair's findings have only some.
fn games_of<'g>(findings: &Findings, plan: &Plan, games: &'g [AnyGame]) -> Vec<&'g AnyGame> {
    let game = |own: &Variant| plan.variants.iter().zip(games).find(|(variant, _)| variant.name == own.name);
    findings.plan.variants.iter().filter_map(game).map(|(_, game)| game).collect()
}

/// The report of a stored study, whose game the catalogue may not have.
pub(crate) fn report_of<'a>(findings: &'a Findings, language: Language, catalog: &Catalog) -> Report<'a> {
    Report::new(findings, language, findings.plan.game.as_deref().and_then(|name| catalog.about(name).ok()))
}

/// Refuses a level that cannot play some variant, before any game is spent.
fn check_agents(plan: &Plan, games: &[AnyGame]) -> Result<(), StudyError> {
    for game in games {
        for agent in plan.agents() {
            match (game.recipe(&agent), plan.recipes.get(&agent)) {
                (Ok(None), _) => drop(game.batches(&RunSpec::new(vec![agent], 0, plan.max_turns))?),
                // A model whose file has gone can be made again.
                (Err(_), Some(recorded)) if recorded.rules == game.settings.pairs().join(" ") => {}
                (learned, _) => drop(learned?),
            }
        }
    }
    Ok(())
}

/// Trains the models of a study's first round, or of the one that `after` is at, and gives their files in the cache. A
/// shard has its share of the learners.
pub(crate) fn train(
    mut results: Results,
    games: &[AnyGame],
    part: &Part<'_>,
    runner: &mut Runner<'_>,
) -> Result<Vec<PathBuf>, StudyError> {
    check_agents(&results.plan, games)?;
    follow(&mut results, part)?;
    let runs = results.runs.iter().map(|run| results.plan.game_and_spec(games, &run.job));
    let models = NeededModels::of_runs(runs)?.of_shard(part.shard);
    runner.train(&models)?;
    let unwritable = || "the cache cannot be written: name another folder in FAIRBOARD_CACHE".to_owned().into();
    models.cached_files().map(|path| path.ok_or_else(unwritable)).collect()
}

fn follow(results: &mut Results, part: &Part<'_>) -> Result<(), StudyError> {
    let Some(path) = part.after else { return Ok(()) };
    Ok(results.follow(&load(path)?).map_err(|cause| format!("{}: {cause}", path.display()))?)
}

/// A study that has yet to start, and its games.
pub(crate) fn begin(
    spec: &StudySpec,
    shard: Option<Shard>,
    options: &Options<'_>,
) -> Result<(Results, Vec<AnyGame>), StudyError> {
    let about = spec.variants.about;
    let listing = options.catalog.find(about.name).map_err(|error| error.to_string())?;
    let (mut plan, games) = spec.plan(&opener(&listing, options.bots))?;
    plan.bot_commands = Program::commands(options.bots);
    Ok((Results::new(Stamp::new(&plan.versions(about)?), plan, shard), games))
}

impl StudyFolder {
    /// Plays a study, from where the folder has it if it does, and publishes it.
    pub(crate) fn run(
        &mut self,
        mut spec: StudySpec,
        part: &Part<'_>,
        options: &Options<'_>,
        runner: &mut Runner<'_>,
    ) -> Result<(Results, Language), StudyError> {
        let unfinished: Option<Results> = if part.restart { None } else { self.checkpoint.unfinished()? };
        let finished = if part.restart || unfinished.is_some() { None } else { self.finished()? };

        // Without a seed of its own, the study is tried with that of the one in the folder.
        let is_seeded = spec.seed.is_some();
        spec.seed =
            Some(seed_or_random(spec.seed.or(unfinished.iter().chain(&finished).map(|it| it.plan.seed).next())));
        let (mut results, mut games) = begin(&spec, part.shard, options)?;
        let continued = unfinished.iter().chain(&finished).find(|earlier| results.continues(earlier));
        if !is_seeded && finished.is_some() && continued.is_none() {
            spec.seed = Some(seed_or_random(None));
            (results, games) = begin(&spec, part.shard, options)?;
        }
        follow(&mut results, part)?;

        let mut intro = describe_plan(&results.plan);
        let mut language = options.language;
        if let Some(earlier) = continued {
            let refusal = |what| format!("{self} holds this study with {what}. Add --restart to discard them");
            results.take_over(earlier).map_err(refusal)?;
            intro = format!("{}  goes on  from {}\n", describe_plan(&results.plan), counted(results.played(), "game"));
            language = language.or(language_of(self.path()));
        } else if let Some(earlier) = unfinished {
            if !spec.variants.is_from_file() {
                results.take_defaults_from(&earlier);
            }
            results = self.checkpoint.resume(&results, earlier)?;
            results.plan.bot_commands = Program::commands(options.bots);
            games = stored_games(&results, options.catalog, options.bots)?;
            intro = describe_plan(&results.plan);
        } else if let Some(difference) = finished.and_then(|finished| results.difference(&finished)) {
            intro += &format!("  replaces the finished study in {self}, which has {difference}\n");
        }
        let language = language.unwrap_or_default();
        self.complete(&mut results, &games, &intro, language, options, runner)?;
        Ok((results, language))
    }

    /// Joins the shards of one round to the rounds before.
    pub(crate) fn join(&self, shards: &[impl AsRef<Path>]) -> Result<Results, StudyError> {
        let mut named = Vec::new();
        for path in shards.iter().map(AsRef::as_ref) {
            named.push((path.display().to_string(), load(path)?));
        }
        Ok(Results::merge(named, self.checkpoint.unfinished()?)?)
    }

    /// Plays what is left of joined shards, and publishes the study.
    pub(crate) fn finish(
        &mut self,
        results: &mut Results,
        intro: &str,
        options: &Options<'_>,
        runner: &mut Runner<'_>,
    ) -> Result<Language, StudyError> {
        for name in &results.plan.bots {
            let is_given = options.bots.iter().any(|bot| bot.name == *name);
            require!(is_given, "the study has the bot {}: give its command with --bot", quote(name));
        }
        for bot in options.bots {
            require!(results.plan.bots.contains(&bot.name), "the study has no bot {}", quote(&bot.name));
        }
        if let Some(difference) = Program::commands(options.bots).difference(&results.plan.bot_commands) {
            return Err(format!("the shards have {difference}").into());
        }
        let games = stored_games(results, options.catalog, options.bots)?;
        let language = options.language.unwrap_or_default();
        self.complete(results, &games, intro, language, options, runner)?;
        Ok(language)
    }

    fn complete(
        &mut self,
        results: &mut Results,
        games: &[AnyGame],
        intro: &str,
        language: Language,
        options: &Options<'_>,
        runner: &mut Runner<'_>,
    ) -> Result<(), StudyError> {
        check_agents(&results.plan, games)?;
        self.claim(results, options.game_csvs)?;
        runner.note_saved();
        runner.note(intro);

        let preview = |findings: &Findings| {
            format!("So far, before the learners have played:\n{}", Report::new(findings, language, None).table())
        };
        let (checkpoint, preview) = (Some(&self.checkpoint), Some(&preview as _));
        // A CSV is written in one go, so a study that plays until it is settled must first find how many games it has.
        if results.plan.auto || !options.game_csvs {
            Driver { results, games, checkpoint, rows: None, preview }.run(runner)?;
        }
        let mut csvs = GameCsvs::new(self, games);
        if options.game_csvs {
            csvs.restart_runs_without(results);
            let mut write = |results: &Results, run, rows: &[u8]| csvs.write(results, run, rows);
            Driver { results, games, checkpoint, rows: Some(&mut write), preview }.run(runner)?;
        }
        let kept = csvs.all_written(results);

        let mut files = Vec::new();
        if results.shard.is_none() {
            let findings = results.findings();
            let report = Report::new(&findings, language, Some(games[0].about()));
            let games = games_of(&findings, &results.plan, games);
            files = pages::pages(&games, &findings.plan, &report, findings.examples(), runner)?;
            files.extend(self.documents(&findings, &report, options.catalog, &mut |text| runner.note(text)));
            if let (Some(advised), true) = (findings.recommendations[0].fairest, findings.plan.repair) {
                files.push((RULES.to_owned(), format!("{RULES_MARK}\n{}", games[advised].settings.to_toml())));
            }
        }
        self.publish(results, &files, &kept)
    }

    /// A report's files, with the sheet of the variant that it advises and the games that people have played.
    fn documents(
        &self,
        findings: &Findings,
        report: &Report<'_>,
        catalog: &Catalog,
        note: &mut dyn FnMut(&str),
    ) -> Vec<(String, String)> {
        let game = playtests::game_of(findings, &findings.plan.variants[report.advised()], catalog).ok();
        let (playtests, faults) = playtests::read(self.path(), findings, catalog);
        faults.iter().for_each(|fault| note(&format!("warning: a game of people's is left out: {fault}")));
        let playable = game.as_ref().filter(|game| game.has_notation());
        let sheet = playable.and_then(|game| game.rule_sheet(report.language)).map(|sheet| sheet.html());
        report.files(playable.map(|_| Tryout { sheet, playtests }))
    }

    /// Writes the report again with the games that people have played, and leaves its replay pages as they are.
    pub(crate) fn add_playtests(&mut self, catalog: &Catalog, note: &mut dyn FnMut(&str)) -> Result<(), StudyError> {
        let results = load_whole(self.path())?;
        let findings = results.findings();
        let report = report_of(&findings, language_of(self.path()).unwrap_or_default(), catalog);
        let files = self.documents(&findings, &report, catalog, note);
        Ok(self.rewrite(&results, &files)?)
    }

    /// Writes the report of the finished study again, by default in the language that it has.
    pub(crate) fn report(
        &mut self,
        catalog: &Catalog,
        language: Option<Language>,
        with_brief: bool,
        runner: &mut Runner<'_>,
    ) -> Result<(Results, Language), StudyError> {
        let results = load_whole(self.path())?;
        let language = language.or(language_of(self.path())).unwrap_or_default();
        let findings = results.findings();
        let report = report_of(&findings, language, catalog);
        let mut files = self.documents(&findings, &report, catalog, &mut |text| runner.note(text));
        if with_brief || self.has_brief() {
            files.push(report.brief_file());
        }
        self.check_report(&results, &files)?;

        let mut examples = findings.examples();
        examples.retain(|example| self.lacks_page(example, language));
        if !examples.is_empty() {
            let games = stored_games(&results, catalog, &[]);
            match games.and_then(|games| {
                pages::pages(&games_of(&findings, &results.plan, &games), &findings.plan, &report, examples, runner)
            }) {
                Ok(pages) => files.extend(pages),
                Err(error) if error.is_cancelled() => return Err(error),
                // The report stands without its pages, whose games a later release may not be able to play.
                Err(error) => runner.note(&format!("warning: the replay pages are left as they are: {error}")),
            }
        }
        self.rewrite(&results, &files)?;
        Ok((results, language))
    }
}
