//! Standard output for results, and standard error for everything else.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output;

static STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Sends results to standard error from now on, because standard output stands for a file.
pub(super) fn yield_stdout() {
    STDOUT_TAKEN.store(true, Ordering::Relaxed);
}

/// Writes a result. Unlike `print!`, it does not panic, and a closed pipe only ends the printing.
pub(super) fn print(text: &str) -> io::Result<()> {
    if STDOUT_TAKEN.load(Ordering::Relaxed) {
        let _ = io::stderr().write_all(text.as_bytes());
        return Ok(());
    }
    output::print(text.as_bytes())
}

pub(super) fn print_json(document: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string(document)? + "\n"))?)
}

/// Writes a line that is not a result: a plan, a warning or a hint.
pub(super) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// A progress bar, which clears itself when dropped. It shows on a terminal, or if `FAIRBOARD_PROGRESS` is set.
pub(super) fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let target = match std::env::var_os("FAIRBOARD_PROGRESS") {
        Some(_) => ProgressDrawTarget::term_like_with_hz(Box::new(console::Term::buffered_stderr()), 5),
        None => ProgressDrawTarget::stderr(),
    };
    ProgressBar::with_draw_target(Some(total), target)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
