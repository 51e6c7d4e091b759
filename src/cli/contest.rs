//! `fairboard match`.

use std::ops::{ControlFlow, Range};

use anyhow::{Result, ensure};

use super::args::{AGENTS_HELP, GameArgs, RunArgs, seed_or_random};
use super::bots::BotArgs;
use super::models::Needs;
use super::status::Status;
use super::terminal;
use crate::catalog::Catalog;
use crate::report::contest::Standings;
use crate::sim::{Scores, Workers};
use crate::stats::Sprt;

/// Plays agents against each other, with seats and first move rotated over the same dice
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard match parquet --agents greedy,random
  fairboard match parques -r players=2 --agents expert,greedy --games 100000 --sprt 0,10")]
pub(super) struct Args {
    /// Two agents or more, at most one for each seat
    #[arg(long, value_name = "A,B[,C…]", value_delimiter = ',', required = true, long_help = AGENTS_HELP)]
    agents: Vec<String>,
    /// The number of games, rounded up to whole blocks of seats × seats
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Stops as soon as the first agent's lead is shown to be the one Elo difference or the other (errors 5%)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = read_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    bots: BotArgs,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

fn read_sprt(text: &str) -> Result<Sprt, String> {
    let read = |elo: &str| elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
    let bounds =
        text.split_once(',').and_then(|(lower, higher)| Some(Sprt { lower: read(lower)?, higher: read(higher)? }));
    bounds
        .filter(|sprt| sprt.lower < sprt.higher)
        .ok_or("write two rising Elo differences within ±1000, like `0,10`".to_owned())
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let game = self.game.open(catalog)?.with_bots(&self.bots.seat(&self.agents)?)?;
        let run = self.run.spec(&game, &self.agents, seed_or_random(self.run.seed))?;
        ensure!(run.agents.len() > 1, "a match needs two agents or more, like `--agents greedy,random`");
        let workers = Workers::new(self.run.threads)?;
        Needs::of(&game, &run)?.train(self.run.threads)?;
        let batches = game.playable().batches(&run)?;
        batches.check(self.games)?;
        let seats = game.seats().len();
        let mut scores = Scores::new(game.seating(&run.agents), &run.agents);
        ensure!(
            self.sprt.is_none() || scores.first_has_half(),
            "--sprt needs the first agent in exactly half of the seats"
        );

        let block_size = seats.pow(2) as u64;
        let blocks = self.games.div_ceil(block_size);
        if !self.games.is_multiple_of(block_size) {
            terminal::note(&format!("Rounded up to whole blocks of {block_size} games"));
        }
        let progress = terminal::progress(blocks * block_size, "games");
        let work = |blocks: Range<u64>| blocks.map(|block| batches.play_block(block)).collect::<Vec<_>>();
        let ended = workers.in_order(0..blocks, &work, &mut |blocks| {
            blocks.into_iter().try_for_each(|block| {
                match block {
                    Ok(block) => scores.add(&block),
                    Err(error) => return ControlFlow::Break(Err(error)),
                }
                progress.set_position(scores.games);
                let decision = self.sprt.and_then(|sprt| scores.decision(sprt));
                decision.map(Ok).map_or(ControlFlow::Continue(()), ControlFlow::Break)
            })
        });
        drop(progress);
        game.check_bots()?;
        ended.break_value().transpose()?;

        let standings = Standings { seed: run.seed, scores: &scores, sprt: self.sprt };
        if self.json {
            terminal::print_json(&standings.json())?;
        } else {
            terminal::print(&standings.text(&game.to_string()))?;
        }
        Ok(Status::Done)
    }
}
