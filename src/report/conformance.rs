//! What came of questioning an outside engine, as text, as JSON and as test cases.

use serde_json::{Value, json};

use super::checks::{Case, Grade, clause_line, indented};
use crate::game::About;
use crate::text::{counted, thousands};
use crate::verify::conform::{Breakdown, Conformance, Dialect, Finding, Kind, Questionnaire};

/// The differences shown for one example, and the characters shown of an engine's own words.
const SHOWN: usize = 3;
const LONGEST: usize = 400;

pub(crate) struct Report<'a> {
    pub(crate) about: &'a About,
    pub(crate) plan: &'a Questionnaire,
    pub(crate) result: &'a Conformance,
    /// The clauses that the engine is known to break.
    pub(crate) known: &'a [&'static str],
}

impl Report<'_> {
    fn findings_of(&self, clause: &str) -> impl Iterator<Item = &Finding> {
        self.result.findings.iter().filter(move |finding| finding.clause == clause)
    }

    /// The known failures that did not show, in a run that went to its end.
    fn mended(&self) -> Vec<&'static str> {
        let passes = |clause: &&str| self.result.breakdown.is_none() && self.findings_of(clause).next().is_none();
        self.known.iter().copied().filter(passes).collect()
    }

    /// Whether the disagreements are exactly the known ones.
    pub(crate) fn holds(&self) -> bool {
        self.mended().is_empty() && self.result.findings.iter().all(|finding| self.known.contains(&finding.clause))
    }

    pub(crate) fn text(&self, heading: &str) -> String {
        let result = self.result;
        let [scenarios, play, aimed] = self.result.answered.map(thousands);
        let mut text = format!(
            "{heading}, seed {}\nPositions: {scenarios} from scenarios, {play} from play, {aimed} aimed at rare cases.\n\n",
            self.plan.seed
        );
        for finding in &result.findings {
            if self.known.contains(&finding.clause) {
                text += &format!("KNOWN {}\n\n", title(finding));
            } else {
                text += &format!("FAILED {}\n", self.explanation(finding));
            }
        }
        text.extend(self.mended().iter().map(|clause| format!("FAILED `{clause}`: {MENDED}\n\n")));
        if result.breakdown.is_none() {
            for (what, idle) in [
                ("Clauses never exercised", result.idle_clauses.join(", ")),
                ("Options that would have changed no answer", result.idle_options.join(", ")),
            ] {
                text += &format!("{what}: {}.\n", if idle.is_empty() { "none" } else { &idle });
            }
        }
        text.extend(result.dialect.iter().map(|dialect| self.dialect(dialect)));
        let positions = counted(result.positions(), "position");
        let until = result.breakdown.is_some();
        let until = if until { ", before the engine broke down" } else { "" };
        match result.disagreements() {
            0 => text + &format!("Result: no disagreement in {positions}{until}.\n"),
            wrong if self.holds() => {
                text + &format!("Result: {} in {positions}{until}.\n", counted(wrong, "known disagreement"))
            }
            wrong => text + &format!("Result: {} in {positions}{until}.\n", counted(wrong, "disagreement")),
        }
    }

    fn dialect(&self, Dialect { options, remaining, impossible }: &Dialect) -> String {
        let options = options.join(" ");
        let aside = match impossible {
            0 => String::new(),
            _ => format!(" (leaving aside {} that cannot then arise)", counted(*impossible, "position")),
        };
        match remaining {
            0 => format!("The engine agrees everywhere if {options}{aside}.\n"),
            _ => format!("The engine disagrees in only {} if {options}{aside}.\n", counted(*remaining, "position")),
        }
    }

    fn explanation(&self, finding: &Finding) -> String {
        let mut text = format!("{}\n{}  request: {}\n", title(finding), indented(&finding.board), finding.request);
        for difference in finding.differences.iter().take(SHOWN) {
            let action = difference.action.as_deref().map_or("a result".to_owned(), cut);
            text += &match difference.kind {
                Kind::Error => "  the engine gives an error\n".to_owned(),
                Kind::WrongNext => "  `next` is wrong\n".to_owned(),
                Kind::ExtraAction => format!("  {action} is not legal\n"),
                Kind::MissingAction => format!("  {action} is missing\n"),
                Kind::WrongResult => format!("  {action} has the wrong result\n"),
            };
            let lines =
                [("expected", &difference.expected), ("actual", &difference.actual), ("why", &difference.reason)];
            text.extend(
                lines.iter().filter_map(|(label, value)| Some(format!("    {label:>8}: {}\n", cut(value.as_ref()?)))),
            );
        }
        if finding.differences.len() > SHOWN {
            text += &format!("  and {} more\n", finding.differences.len() - SHOWN);
        }
        text + &clause_line(self.about, finding.clause)
    }

    pub(crate) fn json(&self) -> Value {
        let result = self.result;
        let [scenarios, play, aimed] = self.result.answered;
        json!({
            "game": self.about.name, "rules": self.plan.settings.to_json(), "seed": self.plan.seed,
            "passed": self.holds() && result.breakdown.is_none(),
            "positions": result.positions(), "origins": {"scenarios": scenarios, "play": play, "aimed": aimed},
            "disagreements": result.disagreements(), "findings": result.findings, "dialect": result.dialect,
            "known": self.known, "known_but_passing": self.mended(),
            "unexercised": {"clauses": result.idle_clauses, "options": result.idle_options},
            "breakdown": result.breakdown,
        })
    }

    /// A case for the protocol, and one for each clause.
    pub(crate) fn cases(&self) -> Vec<Case> {
        let protocol = match &self.result.breakdown {
            Some(broke) => Case::new("protocol".to_owned(), Grade::Error, broke.cause.clone(), breakdown_text(broke)),
            None => Case::passed("protocol".to_owned()),
        };
        // A game's engine may cite a clause that its rulebook lacks, and that must fail too.
        let mut clauses: Vec<&str> = self.about.clauses().map(|(name, _)| name).collect();
        for clause in self.result.findings.iter().map(|finding| finding.clause).chain(self.mended()) {
            clauses.extend((!clauses.contains(&clause)).then_some(clause));
        }
        let case = |clause: &str| {
            let (status, message) = match self.findings_of(clause).next() {
                Some(finding) if self.known.contains(&clause) => (Grade::Skipped, format!("known: {}", title(finding))),
                Some(finding) => (Grade::Failed, title(finding)),
                None if self.mended().contains(&clause) => (Grade::Failed, MENDED.to_owned()),
                None if self.result.idle_clauses.contains(&clause) => (Grade::Skipped, "never exercised".to_owned()),
                None => (Grade::Passed, String::new()),
            };
            let details = self.findings_of(clause).map(|finding| self.explanation(finding)).collect();
            Case::new(clause.to_owned(), status, message, details)
        };
        [protocol].into_iter().chain(clauses.into_iter().map(case)).collect()
    }
}

const MENDED: &str = "listed as a known failure, but no disagreement showed. Take it off the list";

/// What a finding's scenario file is called.
pub(crate) fn file_name(finding: &Finding) -> String {
    format!("{}-{}.scenario", finding.clause, json!(finding.kind).as_str().unwrap_or_default())
}

fn title(finding: &Finding) -> String {
    let what = match finding.kind {
        Kind::Error => "an error in place of an answer",
        Kind::WrongNext => "the wrong player to act",
        Kind::ExtraAction => "an action too many",
        Kind::MissingAction => "an action missing",
        Kind::WrongResult => "a wrong result",
    };
    format!("`{}`: {what}, in {}", finding.clause, counted(finding.positions, "position"))
}

/// An engine's words on one line of bounded length.
fn cut(text: &str) -> String {
    text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub(crate) fn breakdown_text(Breakdown { cause, request, answer, stderr }: &Breakdown) -> String {
    let stderr = Some(stderr).filter(|text| !text.is_empty());
    let parts = [("request", request.as_ref()), ("answer", answer.as_ref()), ("end of its standard error", stderr)];
    let parts = parts.into_iter().filter_map(|(label, text)| Some(format!("  {label}:\n{}", indented(text?))));
    format!("{cause}\n{}", parts.collect::<String>())
}
