//! `fairboard engine`.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result};

use super::status::Status;
use super::terminal;
use crate::catalog::{Catalog, EngineKind};
use crate::output::reader_left;
use crate::verify::protocol::MAX_LINE;

/// Speaks the engine protocol: a JSON request a line in, a JSON answer a line out
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"game": "parques", "rules": {"players": 2, "tokens": 1}, "position": "red=12 yellow=19 turn=red roll=5-2"}' | fairboard engine"#)]
pub(super) struct Args {
    /// The engine that answers
    #[arg(long, default_value = "fast")]
    engine: EngineKind,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let mut input = io::stdin().lock();
        let mut line = Vec::new();
        while !reader_left() {
            line.clear();
            if input
                .by_ref()
                .take(MAX_LINE as u64 + 1)
                .read_until(b'\n', &mut line)
                .context("cannot read standard input")?
                == 0
            {
                break;
            }
            if line.len() > MAX_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            if let Some(answer) = catalog.respond(&line, self.engine) {
                terminal::print(&(answer + "\n"))?;
            }
        }
        Ok(Status::Done)
    }
}
