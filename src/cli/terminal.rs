//! Standard output for results, and standard error for everything else.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output::OutputError;

/// Writes a result. Unlike `print!`, it reports a closed pipe instead of panicking.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub(super) fn print_json(document: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string(document)? + "\n"))?)
}

/// Writes a line that is not a result: a plan, a warning or a hint.
pub(super) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>().or(error.downcast_ref::<OutputError>().map(|error| &error.cause));
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A progress bar, which shows only on a terminal and clears itself when dropped.
pub(super) fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
