//! The whole check of an engine, from the first question to the findings.

use std::collections::BTreeSet;

use super::compare::clauses_exercised;
use super::engine_test::EngineTest;
use super::evidence::{Dialect, Observation, idle_options};
use super::findings::{Finding, blame};
use super::known::Known;
use super::oracle::oracle_for;
use super::plan::TestPlan;
use super::question::Origin;
use super::reply::Reply;
use super::setups;
use crate::game::{About, Notation, Refereed};
use crate::verify::process::{Breakdown, Process, Stop};
use crate::verify::protocol::Request;

/// How often the questions are put again under other options. Some show only in positions that others lead to.
const MAX_RETESTS: usize = 4;

/// All that is asked of a check.
pub(crate) struct ConformOptions<'a> {
    pub(crate) plan: &'a TestPlan,
    /// The fields that are left out of the questions and the comparison.
    pub(crate) ignored: &'a [String],
    pub(crate) known: &'a Known,
    /// Is called for each answer, with whether the questions have begun again.
    pub(crate) progress: &'a dyn Fn(bool),
}

/// What came of questioning an engine.
#[derive(Default)]
pub(crate) struct Conformance {
    /// How many positions of each [`Origin`] were answered under the rules given, and how many of them wrongly.
    pub(crate) answered: [u64; Origin::ALL.len()],
    pub(crate) disagreements: u64,
    /// Whether any question was about a move, and whether the engine answered one that was.
    pub(crate) asked_a_move: bool,
    pub(crate) answered_a_move: bool,
    /// Whether the engine gave an error for nearly every position.
    pub(crate) is_refused: bool,
    pub(crate) dialect: Option<Dialect>,
    /// What the dialect leaves unexplained, with the likeliest bug first.
    pub(crate) findings: Vec<Finding>,
    /// The known failures that the engine has turned out not to have.
    pub(crate) fixed: Known,
    /// The fields that were not compared.
    pub(crate) uncompared: Vec<String>,
    pub(crate) idle_clauses: Vec<&'static str>,
    /// Other values of options, as `KEY=VALUE`, under which every right answer would have been the same.
    pub(crate) idle_options: Vec<String>,
    pub(crate) breakdown: Option<Breakdown>,
}

impl Conformance {
    /// The result for an engine that could not be started.
    pub(crate) fn unstarted(about: &About, breakdown: Breakdown) -> Conformance {
        let idle_clauses = about.clauses().map(|(name, _)| name).collect();
        Conformance { idle_clauses, breakdown: Some(breakdown), ..Conformance::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.answered.iter().sum()
    }

    pub(crate) fn options(&self) -> &[String] {
        self.dialect.as_ref().map_or(&[], |dialect| &dialect.options)
    }

    /// The list that would excuse all that was found, and nothing else.
    pub(crate) fn departures(&self) -> Known {
        let mut departures: Vec<_> = self.findings.iter().map(|finding| finding.departure.clone()).collect();
        // An entry takes every disagreement that fits it, so the narrowest must come first.
        departures.sort_by_key(|departure| std::cmp::Reverse(departure.facts.len()));
        departures.dedup();
        Known { options: self.options().to_vec(), departures, ..Known::default() }
    }
}

/// Questions an engine under the options that explain its answers best, until no others explain more.
///
/// The first wrong answers are kept in `earlier`. Under the option that explains them, the positions that showed it
/// may no longer be asked.
fn find_dialect<G: Refereed>(
    test: &mut EngineTest<G>,
    engine: &mut Process,
    options: &ConformOptions<'_>,
    earlier: &mut Vec<Observation>,
) -> Result<(), Stop> {
    let given = &options.plan.settings;
    for attempt in 0..MAX_RETESTS {
        let mut ask = |position| {
            engine.send(Request::line(G::ABOUT, given, position));
            engine.receive(Reply::read)
        };
        let settings = if test.wrong().next().is_none() {
            break;
        } else if attempt == 0 && test.is_refused() {
            setups::table(oracle_for::<G>, given, &mut ask)?.unwrap_or_else(|| given.clone())
        } else {
            let answers = test.evidence(earlier);
            let mut search = answers.search();
            if earlier.is_empty() {
                *earlier = answers.wrong(&search.fits);
            }
            search.run(given);
            search.settings
        };
        let settings = setups::openings(oracle_for::<G>, settings, options.ignored, &mut ask)?;
        if settings == test.settings {
            break;
        }
        *test = EngineTest::new(given, &settings, options.ignored);
        (options.progress)(true);
        test.ask_all(options.plan, engine, &|| (options.progress)(false))?;
    }
    Ok(())
}

/// Questions an engine and ends it. `None` if interrupted.
pub(crate) fn conform<G: Refereed>(options: &ConformOptions<'_>, mut engine: Process) -> Option<Conformance> {
    let ConformOptions { plan, ignored, known, progress } = *options;
    let given = &plan.settings;
    let mut test = EngineTest::<G>::new(given, given, ignored);
    let mut ending = test.ask_all(plan, &mut engine, &|| progress(false));
    let from = |origin| test.exchanges.iter().filter(|exchange| exchange.question.origin == origin).count() as u64;
    let answered = Origin::ALL.map(from);
    let blamed = blame(&Vec::from_iter(test.wrong().map(|(_, (_, chief))| chief)), test.is_refused());
    let asked_a_move = test.exchanges.iter().any(|exchange| test.has_a_move(&exchange.question.position));
    let first_positions = if blamed.is_empty() { Vec::new() } else { test.positions() };
    let mut earlier = Vec::new();
    // Whole clauses are excused under the rules given, whatever dialect may lie behind them.
    if !(known.options.is_empty() && blamed.iter().all(|clause| known.clauses.contains(clause))) {
        ending = ending.and_then(|()| find_dialect(&mut test, &mut engine, options, &mut earlier));
    }
    let mut groups = test.groups(known);
    ending = ending
        .and_then(|()| test.shrink_all(&mut groups, &mut engine))
        .and_then(|()| engine.finish(|line| Reply::read(line).is_ok()));
    let breakdown = match ending {
        Ok(()) => None,
        Err(Stop::Broke(breakdown)) => Some(*breakdown),
        Err(Stop::Interrupted) => return None,
    };

    let EngineTest { settings, reference, exchanges, .. } = &test;
    let findings: Vec<Finding> = groups.iter().map(|group| test.explain(group)).collect();
    let dialect = (settings != given).then(|| Dialect {
        options: settings.changes_from(given),
        explains: test.evidence(&earlier).explains(given),
        positions: exchanges.len() as u64,
        remaining: test.wrong().count() as u64,
        impossible: first_positions.iter().filter(|text| reference.read_position(text).is_err()).count() as u64,
        settings: settings.clone(),
    });
    let mut fixed = if breakdown.is_none() { known.clone() } else { Known::default() };
    fixed.clauses.retain(|clause| !blamed.contains(clause) && findings.iter().all(|it| it.clause != *clause));
    fixed.options.retain(|option| !settings.changes_from(given).contains(option));
    fixed
        .departures
        .retain(|departure| findings.iter().all(|it| it.departure != *departure) && test.refutes(departure));
    let exercised = test.answered().flat_map(|position| clauses_exercised(reference, position));
    let exercised: BTreeSet<&str> = exercised.collect();
    Some(Conformance {
        answered,
        disagreements: blamed.len() as u64,
        asked_a_move,
        answered_a_move: test.answered().any(|position| test.has_a_move(position)),
        is_refused: test.is_refused(),
        dialect,
        findings,
        fixed,
        uncompared: test.uncompared.clone(),
        idle_clauses: G::ABOUT.clauses().map(|(name, _)| name).filter(|name| !exercised.contains(name)).collect(),
        idle_options: idle_options(oracle_for::<G>, settings, &test.positions()),
        breakdown,
    })
}
