//! The command line: a file for each command, and a few for what they share.

mod args;
mod guard;
mod interrupt;
mod study;
mod terminal;

mod balance;
mod check;
mod conform;
mod contest;
mod engine;
mod lockstep;
mod manual;
mod merge;
mod moves;
mod perft;
mod play;
mod replay;
mod report;
mod rules;
mod simulate;
mod solve;
mod vectors;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Verifies board-game rules and measures their balance: Parquet and Colombian Parqués.
#[derive(Parser)]
#[command(
    name = "fairboard",
    version,
    after_help = "Examples:
  fairboard balance parquet --vary leaps=any,forward --out study
  fairboard simulate parques -r players=3 --games 100000 --csv games.csv
  fairboard check scenarios

Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 an outside engine broke down, 130 interrupted."
)]
enum Command {
    Rules(rules::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Simulate(simulate::Args),
    Replay(replay::Args),
    Match(contest::Args),
    Balance(balance::Args),
    Merge(merge::Args),
    Report(report::Args),
    Check(check::Args),
    Lockstep(lockstep::Args),
    Conform(conform::Args),
    Vectors(vectors::Args),
    Solve(solve::Args),
    Play(play::Args),
    Engine(engine::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// How a command ended. Any error that it returns instead is bad usage or input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    EngineBroke = 3,
    Interrupted = 130,
}

/// Runs the command that the process's arguments name.
pub fn command_line() -> ExitCode {
    let matches = Command::command().get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    interrupt::install();
    let result = guard::check_outputs(&matches).and_then(|()| match command {
        Command::Rules(args) => args.run(),
        Command::Moves(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Match(args) => args.run(),
        Command::Balance(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Lockstep(args) => args.run(),
        Command::Conform(args) => args.run(),
        Command::Vectors(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
        Command::Engine(args) => args.run(),
    });
    let status = result.unwrap_or_else(|error| {
        if terminal::is_closed_pipe(&error) {
            return Status::Done;
        }
        let _ = writeln!(std::io::stderr(), "error: {error:#}");
        Status::BadInput
    });
    interrupt::print_how_to_resume();
    ExitCode::from(status as u8)
}
