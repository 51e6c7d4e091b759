//! The results of checks, as JSON and as JUnit XML, and the table of coverage.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::table::{aligned, row};
use crate::game::About;
use crate::verify::coverage::Coverage;
use crate::verify::scenario::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    Passed,
    Failed,
    /// The thing could not be checked.
    Error,
    /// It was not put to the test, or it failed as it was known to.
    Skipped,
}

/// One thing that was checked.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) status: Grade,
    /// What went wrong, in a line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) message: String,
    /// What went wrong, in full.
    #[serde(skip)]
    pub(crate) details: String,
    /// Further keys for the JSON.
    #[serde(flatten)]
    pub(crate) facts: Map<String, Value>,
}

impl Case {
    pub(crate) fn passed(name: String) -> Case {
        Case::new(name, Grade::Passed, String::new(), String::new())
    }

    pub(crate) fn new(name: String, status: Grade, message: String, details: String) -> Case {
        Case { name, status, message, details, facts: Map::new() }
    }

    pub(crate) fn of_fault(fault: &Fault) -> Case {
        let place = fault.place();
        let mut facts = Map::new();
        facts.insert("line".to_owned(), place.line.into());
        let mut status = Grade::Error;
        if let Fault::Failed(failure) = fault {
            status = Grade::Failed;
            facts.insert("expected".to_owned(), failure.expected.clone().into());
            facts.insert("actual".to_owned(), failure.actual.clone().into());
            facts.insert("clauses".to_owned(), fault.clauses().into());
            facts.insert("board".to_owned(), failure.board.clone().into());
        }
        Case { name: place.file.clone(), status, message: place.cause.clone(), details: fault.to_string(), facts }
    }
}

/// How many cases passed, failed and could not be checked.
pub(crate) fn totals(cases: &[Case]) -> [usize; 3] {
    [Grade::Passed, Grade::Failed, Grade::Error].map(|grade| cases.iter().filter(|case| case.status == grade).count())
}

pub(crate) fn json(cases: &[Case]) -> Value {
    let [passed, failed, errors] = totals(cases);
    json!({"passed": passed, "failed": failed, "errors": errors, "cases": cases})
}

#[cfg(feature = "cli")]
pub(crate) fn junit(suite: &str, cases: &[Case]) -> String {
    use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

    use crate::text::fit_for_markup;

    let mut tests = TestSuite::new(suite);
    for case in cases {
        let mut status = match case.status {
            Grade::Passed => TestCaseStatus::success(),
            Grade::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Grade::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
            Grade::Skipped => TestCaseStatus::skipped(),
        };
        status.set_message(fit_for_markup(&case.message)).set_description(fit_for_markup(&case.details));
        let mut test = TestCase::new(fit_for_markup(&case.name), status);
        test.set_classname(suite);
        tests.add_test_case(test);
    }
    let mut report = quick_junit::Report::new("fairboard");
    report.add_test_suite(tests);
    report.to_string().expect("writing to memory cannot fail")
}

/// A clause's text, as a line of a report. Nothing, if the rulebook lacks it.
pub(crate) fn clause_line(about: &About, clause: &str) -> String {
    let found = about.clauses().find(|(name, _)| *name == clause);
    found.map(|(_, text)| format!("  clause `{clause}`: {}\n", text.replace("**", ""))).unwrap_or_default()
}

/// Text from outside, set in from the margin and without the control characters that a terminal would obey.
pub(crate) fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("    {}\n", line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")))
        .collect()
}

pub(crate) fn coverage_text(coverage: &Coverage) -> String {
    let mut clauses = vec![row![format!("{} clause", coverage.about.title), "in play", "refusing"]];
    clauses.extend(coverage.clauses.iter().map(|clause| row![clause.name, clause.in_play, clause.refusing]));
    let mut values = vec![row![format!("{} option", coverage.about.title), "decisive in"]];
    values.extend(coverage.values.iter().map(|(value, count)| row![value, count]));
    let doubts: String = coverage.doubts.iter().map(|doubt| format!("{doubt}\n")).collect();
    format!("{}\n{}{doubts}\n", aligned(&clauses, 1), aligned(&values, 1))
}

pub(crate) fn coverage_json(coverage: &Coverage) -> Value {
    let clauses =
        coverage.clauses.iter().map(|c| (c.name.to_owned(), json!({"in_play": c.in_play, "refusing": c.refusing})));
    let values = coverage.values.iter().map(|(value, count)| (value.clone(), json!(count)));
    json!({"clauses": clauses.collect::<Map<_, _>>(), "options": values.collect::<Map<_, _>>(), "doubts": coverage.doubts})
}
