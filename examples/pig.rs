//! A third game, written outside the crate, that gets fairboard's commands.
//!
//! In Pig a player rolls a die as often as they dare, adding up the faces, and banks the sum by holding. A 1 loses
//! the sum and the turn. The first to reach the goal wins.
//!
//! ```sh
//! cargo run --release --example pig -- balance pig --vary head-start=0,3 --out out/pig
//! cargo run --release --example pig -- repair pig --out out/repair
//! cargo run --release --example pig -- solve pig
//! cargo run --release --example pig -- play pig
//! ```

use std::process::ExitCode;

use fairboard::catalog::{Catalog, Entry};
use fairboard::game::{
    About, Configurable, Effects, Event, Game, Inputs, Keyed, Next, Notation, NotationError, Outcome,
};
use fairboard::options::{Schema, Settings};

fairboard::options! {
    /// The score that wins.
    goal "goal" [2..=100, |_| 30]
    /// The score with which the second player starts.
    head_start "head-start" [0..=50, |_| 0]
}

static SCHEMA: Schema = Schema::new(OPTIONS).minor(&["head-start"]).check(|settings| {
    let Rules { goal, head_start } = Rules::new(settings);
    if head_start < goal { Ok(()) } else { Err(format!("head-start={head_start} would reach goal={goal}")) }
});

const SEATS: [&str; 2] = ["north", "south"];

/// The game under one choice of its options.
#[derive(Clone, Copy, Debug)]
pub struct Pig(pub(crate) Rules);

impl Configurable for Pig {
    const ABOUT: &'static About = &About::new("pig", "Pig", &SCHEMA);

    fn with_settings(settings: &Settings) -> Pig {
        Pig(Rules::new(settings))
    }

    fn settings(&self) -> Settings {
        self.0.settings(&SCHEMA)
    }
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
        SEATS[seat]
    }

    fn start(&self, first: usize) -> State {
        let scores = if first == 0 { [0, self.0.head_start] } else { [self.0.head_start, 0] };
        State { scores, turn: first, at_stake: 0, rolling: true }
    }

    fn next(&self, state: &State) -> Next {
        match state.rolling {
            _ if state.scores[state.turn] + state.at_stake >= self.0.goal => Next::Over(Outcome::win(state.turn)),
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
            Action::Face(face @ 2..) => *state = State { at_stake: state.at_stake + face, rolling: false, ..*state },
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

/// A seat sees both scores, whose turn it is, and what is at stake.
impl Inputs for Pig {
    fn inputs(&self) -> usize {
        7
    }

    fn observe(&self, state: &State, seat: usize, mut visit: impl FnMut(usize, f32)) {
        let part = |points: u8| f32::from(points) / f32::from(self.0.goal);
        let other = usize::from(state.turn != seat);
        visit(0, part(state.scores[seat]));
        visit(1, part(state.scores[1 - seat]));
        visit(2 + other, part(state.at_stake));
        visit(4 + other, 1.0);
        visit(6, f32::from(state.rolling));
    }
}

/// A position is like `north=12 south=20 turn=north stake=6`, with `roll` after it if the die is in the air.
impl Notation for Pig {
    fn read_position(&self, text: &str) -> Result<State, NotationError> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let field = |name: &str| words.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let points = |name: &str, most: u8| {
            let points = field(name).and_then(|digits| digits.parse().ok()).filter(|&points| points <= most);
            points.ok_or_else(|| format!("a position needs `{name}`, from 0 to {most}"))
        };
        let state = State {
            scores: [points("north", self.0.goal - 1)?, points("south", self.0.goal - 1)?],
            turn: SEATS
                .iter()
                .position(|&seat| Some(seat) == field("turn"))
                .ok_or("`turn` is north or south".to_owned())?,
            at_stake: points("stake", self.0.goal + 5)?,
            rolling: words.contains(&"roll"),
        };
        if words.len() > 4 + usize::from(state.rolling) {
            return Err("a position has `north`, `south`, `turn` and `stake`, and perhaps `roll`".to_owned().into());
        }
        Ok(state)
    }

    fn write_position(&self, state: &State) -> String {
        let [north, south] = state.scores;
        let roll = if state.rolling { " roll" } else { "" };
        format!("north={north} south={south} turn={} stake={}{roll}", SEATS[state.turn], state.at_stake)
    }

    fn read_action(&self, text: &str) -> Result<Action, NotationError> {
        let mut actions = [Action::Risk, Action::Hold].into_iter().chain((1..=6).map(Action::Face));
        let meant = actions.find(|&action| self.write_action(action).eq_ignore_ascii_case(text.trim()));
        Ok(meant.ok_or("an action is `risk`, `hold` or a face of the die".to_owned())?)
    }

    fn write_action(&self, action: Action) -> String {
        match action {
            Action::Risk => "risk".to_owned(),
            Action::Hold => "hold".to_owned(),
            Action::Face(face) => face.to_string(),
        }
    }
}

/// Pig, with what it has.
pub fn catalog() -> Catalog {
    Catalog::default().with(Entry::<Pig>::new().notation().keys().inputs())
}

fn main() -> ExitCode {
    fairboard::cli::run(&catalog())
}
