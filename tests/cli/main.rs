//! The commands, run as a user runs them.

mod balance;
mod basics;
mod conform;
mod logs;
mod long_runs;
mod other_programs;
mod play;
mod runs;
mod scenarios;
mod solve;
mod support;
mod viewer;
