//! A study's findings as `summary.csv`, `report.md`, `report.html` and `brief.html`.

mod advice;
mod answer;
mod brief;
mod caveats;
mod details;
mod examples;
mod headline;
mod json;
mod labels;
mod method;
mod names;
mod numbers;
mod plan;
mod plots;
mod report;
mod search;
mod sections;
mod summary;
mod tables;
mod terminal;
mod tryout;
mod verdicts;

use std::path::Path;

pub(crate) use examples::Example;
pub(crate) use plan::describe_plan;
pub(crate) use report::Report;
use tryout::SHEET;
pub(crate) use tryout::{Playtest, Tryout};

use super::canvas::Plot;
use super::document::MARK;
use crate::balance::Findings;
use crate::language::Language;
use crate::output::Folder;

/// The files that every report has.
const FILES: [&str; 3] = ["summary.csv", "report.md", "report.html"];
/// The rules that a repair advises, and the line that they start with.
pub(crate) const RULES: &str = "rules.toml";
pub(crate) const RULES_MARK: &str = "# The rules that `fairboard repair` advises, for --rules.";
pub(crate) const BRIEF: &str = "brief.html";

impl Findings {
    /// Writes `summary.csv`, `report.md` with its plots, and `report.html` into a folder, which is made if need be.
    ///
    /// # Errors
    /// If a file cannot be written, or has the name of one that is not a report's. None is replaced until all have been written.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> std::io::Result<()> {
        self.write_report_in(folder, Language::English)
    }

    /// [`Findings::write_report`] in a language.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write_report_in(&self, folder: impl AsRef<Path>, language: Language) -> std::io::Result<()> {
        let files = Report::new(self, language, None).files(None);
        let is_a_report = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            std::fs::read_to_string(path).is_ok_and(|text| is_own(&name, &text))
        };
        let written = Folder::open(folder.as_ref(), is_a_report).and_then(|folder| folder.write(&files));
        written.map_err(|error| std::io::Error::new(error.cause.kind(), error))
    }
}

impl Report<'_> {
    /// Each file of the report, by its path in the folder.
    pub(crate) fn files(&self, tryout: Option<Tryout>) -> Vec<(String, String)> {
        let document = self.document(tryout.as_ref());
        let sheet =
            tryout.and_then(|tryout| tryout.sheet).map(|sheet| (SHEET.to_owned(), format!("{sheet}\n{MARK}\n")));
        let texts = [summary::csv(self.findings), document.markdown(), document.html()];
        let main = FILES.map(str::to_owned).into_iter().zip(texts);
        document.plots().map(|plot| (plot.path(), plot.svg.clone() + "\n")).chain(main).chain(sheet).collect()
    }

    pub(crate) fn brief_file(&self) -> (String, String) {
        (BRIEF.to_owned(), self.brief().html())
    }
}

/// Whether the text of one of a report's files is such as fairboard writes, in this release or an earlier one.
pub(crate) fn is_own(name: &str, text: &str) -> bool {
    let marks: &[&str] = match name.rsplit_once('.') {
        Some((_, "csv")) => &["variant,level,measure,subject,"],
        Some((_, "toml")) => &[RULES_MARK],
        Some((_, "svg")) => &[r#"<text class="title""#],
        _ if name.starts_with("examples/") => &[r#"<script id="film""#],
        _ => &[MARK, " of self-play, in "],
    };
    text.is_empty() || marks.iter().any(|mark| text.contains(mark))
}

/// The path of every document and plot that some study writes. Which plots it has depends on the release.
pub(crate) fn possible_documents() -> impl Iterator<Item = String> {
    FILES.into_iter().chain([SHEET]).map(str::to_owned).chain(plots::NAMES.map(Plot::path_of))
}

/// The same, with every replay page.
pub(crate) fn possible_files() -> Vec<String> {
    possible_documents().chain(examples::KINDS.map(Example::path_of)).collect()
}
