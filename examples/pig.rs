//! A third game, written from outside the crate, that gets simulation, solving and a balance report.
//!
//! In Pig a player rolls a die as often as they dare, adding up the faces, and banks the sum by holding. A 1 loses
//! the sum and the turn. The first to reach the goal wins.
//!
//! Run it with `cargo run --release --example pig -- DIR`, and open `DIR/report.html`.

use fairboard::agent::Player;
use fairboard::balance::Study;

use fairboard::game::{Effects, Event, Game, Keyed, Next, Outcome};
use fairboard::sim::Simulation;
use fairboard::solve::Solver;

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Pig {
    /// The score that wins.
    pub goal: u8,
    /// The score with which the second player starts.
    pub head_start: u8,
}

/// The banked scores, and the turn in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    scores: [u8; 2],
    turn: usize,
    at_stake: u8,
    rolling: bool,
}

/// A decision, or the fall of the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Roll again.
    Risk,
    /// Bank what is at stake.
    Hold,
    /// The die shows this.
    Face(u8),
}

impl Game for Pig {
    type State = State;
    type Action = Action;

    const EVENTS: &'static [Event] = &[Event::new("bust").in_column("busts")];

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: usize) -> &str {
        ["north", "south"][seat]
    }

    fn start(&self, first: usize) -> State {
        let scores = if first == 0 { [0, self.head_start] } else { [self.head_start, 0] };
        State { scores, turn: first, at_stake: 0, rolling: true }
    }

    fn next(&self, state: &State) -> Next {
        match state.rolling {
            _ if state.scores[state.turn] + state.at_stake >= self.goal => Next::Over(Outcome::win(state.turn)),
            true => Next::Chance,
            false => Next::Seat(state.turn),
        }
    }

    fn actions(&self, state: &State, visit: impl FnMut(Action)) {
        match self.next(state) {
            Next::Chance => (1..=6).map(Action::Face).for_each(visit),
            Next::Seat(_) => [Action::Risk, Action::Hold].into_iter().for_each(visit),
            Next::Over(_) => {}
        }
    }

    fn apply(&self, state: &mut State, action: Action) -> Effects {
        let mut effects = Effects::NONE;
        match action {
            Action::Risk => state.rolling = true,
            Action::Face(face @ 2..) => (state.at_stake, state.rolling) = (state.at_stake + face, false),
            Action::Face(_) | Action::Hold => {
                state.scores[state.turn] += if action == Action::Hold { state.at_stake } else { 0 };
                *state = State { turn: 1 - state.turn, at_stake: 0, rolling: true, ..*state };
                effects.add(0, (action != Action::Hold).into());
                effects.end_turn();
            }
        }
        if let Next::Over(_) = self.next(state) {
            effects.end_turn();
        }
        effects
    }
}

impl Keyed for Pig {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let plain = Pig { goal: 30, head_start: 0 };
    let simulated = Simulation::new(&plain).run(100_000)?.share_by_order(0);
    println!("At random, the first player wins {:.4} to {:.4} of the games.", simulated.low, simulated.high);
    let exact = Solver::new(&plain).solve()?.value();
    println!("The exact figure is {:.4}.", exact.random.wins_by_order[0]);
    if let Some(perfect) = exact.perfect {
        println!("With perfect play it is {:.4}.", perfect.wins_by_order[0]);
    }

    let findings = Study::new("A head start in Pig")
        .variant("none", plain)
        .variant("three points", Pig { head_start: 3, ..plain })
        .level(Player::random(), 100_000)
        .run()?;
    let folder = std::env::args().nth(1).unwrap_or("out/pig".to_owned());
    findings.write_report(&folder)?;
    println!("The report is in {folder}.");
    Ok(())
}
