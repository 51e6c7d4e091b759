//! `fairboard match`.

use std::ops::{ControlFlow, Range};

use anyhow::{Result, ensure};

use super::args::{AGENTS_HELP, GameArgs, RunArgs, heading, players, seed_or_random};
use super::{Status, terminal};
use crate::catalog::with_game;
use crate::game::Title;
use crate::report::contest::Standings;
use crate::sim::{Contest, Scores, Workers};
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
    pub(super) fn run(self) -> Result<Status> {
        with_game!(self.game.game, G => self.contest::<G>())
    }

    fn contest<G: Title>(&self) -> Result<Status> {
        let settings = self.game.settings()?;
        let game = G::with_settings(&settings);
        let (seed, max_turns) = (seed_or_random(self.run.seed), self.run.max_turns.unwrap_or(G::ABOUT.max_turns));
        let contest = Contest { game: &game, players: players(&game, &self.agents)?, seed, max_turns };
        let (agents, seats) =
            (contest.players.iter().map(|player| player.name().to_owned()).collect::<Vec<_>>(), game.seats());
        ensure!(agents.len() > 1, "a match needs two agents or more, like `--agents greedy,random`");
        contest.check(self.games)?;
        let mut scores = Scores::new(seats, &agents);
        ensure!(
            self.sprt.is_none() || scores.first_has_half(),
            "--sprt needs the first agent in exactly half of the seats"
        );

        let blocks = self.games.div_ceil(contest.block_size());
        if !self.games.is_multiple_of(contest.block_size()) {
            terminal::note(&format!("Rounded up to whole blocks of {} games", contest.block_size()));
        }
        let progress = terminal::progress(blocks * contest.block_size(), "games");
        let work = |blocks: Range<u64>| blocks.map(|block| contest.play_block(block)).collect::<Vec<_>>();
        let _ = Workers::new(self.run.threads)?.in_order(0..blocks, &work, &mut |blocks| {
            blocks.iter().try_for_each(|block| {
                scores.add(block);
                progress.set_position(scores.games);
                let decision = self.sprt.and_then(|sprt| scores.decision(sprt));
                decision.map_or(ControlFlow::Continue(()), ControlFlow::Break)
            })
        });
        drop(progress);

        let standings = Standings { seed, scores: &scores, sprt: self.sprt };
        if self.json {
            terminal::print_json(&standings.json())?;
        } else {
            terminal::print(&standings.text(&heading(G::ABOUT, &settings)))?;
        }
        Ok(Status::Done)
    }
}
