//! The commands, run as a user runs them.

mod amendments;
mod balance;
mod balance_figures;
mod balance_properties;
mod basics;
mod bots;
mod conform;
mod guard;
mod learning;
mod logs;
mod long_runs;
mod matches;
mod models;
mod other_programs;
mod pig;
mod play;
mod runs;
mod safety;
mod scenarios;
mod server_logs;
mod solve;
mod stored;
mod stored_2;
mod support;
mod tournaments;
mod viewer;
