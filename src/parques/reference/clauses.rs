//! The clauses that can refuse an action.

use super::table::Table;
use crate::game::Objections;
use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::rules::{Leaving, MissedCapture, OneDie, ThreeDoubles};

impl Table<'_> {
    pub(super) fn examine(&self, action: Action, no: &mut Objections) {
        match (self.turn.ask, self.turn.roll, action) {
            (Some(_), _, Action::Waive) => {}
            (Some(_), _, Action::Huff(place)) => {
                let marked = self.tokens().iter().any(|token| token.place == place && token.marked);
                no.raise(!marked, "huff", format_args!("there is no marked token on {place}"));
            }
            (Some(asked), ..) => {
                no.raise(true, "huff", format_args!("{} must first huff or waive", self.board.colour(asked)));
            }
            (None, _, Action::Huff(_) | Action::Waive) => {
                no.raise(true, "huff", format_args!("no one is being asked about a huff"));
            }
            (None, None, Action::Roll(roll)) => self.examine_roll(roll, no),
            (None, None, _) => _ = no.raise(true, "turn", format_args!("the dice come first")),
            (None, Some(roll), Action::Roll(_)) => {
                _ = no.raise(true, "turn", format_args!("the {roll} must be played first"))
            }
            (None, Some(roll), play) => {
                self.examine_play(roll, play, no);
                if self.rules.missed_capture == MissedCapture::Forbid && !no.any() && !self.captures(play) {
                    let missed = !self.capturing_plays(roll).is_empty();
                    no.raise(missed, "missed-capture", format_args!("another play captures, and this one does not"));
                }
            }
        }
    }

    /// The plays for this roll that capture, and that no clause forbids.
    pub(super) fn capturing_plays(&self, roll: Roll) -> Vec<Action> {
        let mut plays = self.candidates();
        plays.retain(|&play| self.captures(play) && Objections::none(|no| self.examine_play(roll, play, no)));
        plays
    }

    fn examine_roll(&self, roll: Roll, no: &mut Objections) {
        let (single, possible) = match roll {
            Roll::One(die) => (true, (1..=6).contains(&die)),
            Roll::Two(high, low) => (false, (1..=6).contains(&high) && (1..=high).contains(&low)),
        };
        no.raise(!possible, "turn", format_args!("dice show 1 to 6, the higher first"));
        let clause = if self.rules.one_die == OneDie::Off { "turn" } else { "one-die" };
        let due = if single { "two dice" } else { "a single die" };
        no.raise(single != self.rolls_one_die(), clause, format_args!("the player rolls {due}"));
    }

    /// Every clause but `missed-capture`, which compares the plays that the others allow.
    fn examine_play(&self, roll: Roll, play: Action, no: &mut Objections) {
        if self.is_third_double(roll) {
            return self.examine_third_double(play, no);
        }
        if let Action::Move(_) | Action::Split(..) | Action::Stopover(..) | Action::Pass = play {
            let forced = self.rules.leaving == Leaving::Forced || play == Action::Pass;
            no.raise(self.frees(roll) > 0 && forced, "release", format_args!("a player who can free tokens must"));
            no.raise(
                self.makes_three(roll),
                "freeing-doubles",
                format_args!("this double escapes being the third only by freeing"),
            );
        }
        match play {
            Action::Out => self.examine_out(roll, None, no),
            Action::OutAnd(part) => self.examine_out(roll, Some(part), no),
            Action::Move(part) => self.examine_move(roll, part, no),
            Action::Split(first, second) => {
                let shown = roll == Roll::Two(first.steps, second.steps);
                no.raise(!shown, "move", format_args!("a split moves the two dice, which show {roll}"));
                let lone = first.from == second.from && self.count(first.from) == 1;
                no.raise(lone, "move", format_args!("a split moves two tokens, and {} has one", first.from));
                self.examine_part(first, no);
                self.examine_part(second, no);
            }
            Action::Stopover(part, onward) => self.examine_stopover(roll, part, onward, no),
            Action::Pass => {
                let (Roll::Two(_, lowest) | Roll::One(lowest)) = roll;
                no.raise(self.can_move(lowest), "use-both", format_args!("a token can move"));
            }
            _ => _ = no.raise(true, "three-doubles", format_args!("the {roll} is not a third double")),
        }
    }

    fn examine_third_double(&self, play: Action, no: &mut Objections) {
        let mut due: Vec<Action> = match self.rules.three_doubles {
            ThreeDoubles::Choose => self.squares().into_iter().map(Action::Crown).collect(),
            ThreeDoubles::Jail => self.turn.last.into_iter().map(Action::Burn).collect(),
            _ => self.turn.last.into_iter().map(Action::Crown).collect(),
        };
        if due.is_empty() {
            due.push(Action::Pass);
        }
        no.raise(
            !due.contains(&play),
            "three-doubles",
            format_args!("a third double calls for a play like {}", due[0]),
        );
    }

    fn examine_out(&self, roll: Roll, spare: Option<Part>, no: &mut Objections) {
        if no.raise(!roll.is_double(), "release", format_args!("only a double frees tokens"))
            || no.raise(self.frees(roll) == 0, "release", format_args!("no token is in jail"))
        {
            return;
        }
        match (self.spare_die(roll), spare) {
            (None, spare) => _ = no.raise(spare.is_some(), "spare-die", format_args!("no die is spare")),
            (Some(die), None) => {
                let movable = self.can_move(die) || self.has_room(self.start(), die);
                no.raise(movable, "spare-die", format_args!("the spare {die} must be moved"));
            }
            (Some(die), Some(part)) => {
                no.raise(part.steps != die, "move", format_args!("the spare die shows {die}"));
                if part.from == self.start() && self.count(part.from) == 0 {
                    no.raise(
                        self.can_move(die),
                        "spare-die",
                        format_args!("the freed token moves only if no other can"),
                    );
                    self.examine_way(part, no);
                } else {
                    self.examine_part(part, no);
                }
            }
        }
    }

    fn examine_move(&self, roll: Roll, part: Part, no: &mut Objections) {
        let shown = match roll {
            Roll::One(die) => part.steps == die,
            Roll::Two(high, low) => {
                let one_die = part.steps == high || part.steps == low;
                no.raise(one_die && self.can_use_both(high, low), "use-both", format_args!("both dice can be used"));
                one_die || part.steps == high + low
            }
        };
        no.raise(!shown, "move", format_args!("a roll of {roll} does not move a token {} steps", part.steps));
        self.examine_part(part, no);
    }

    fn examine_stopover(&self, roll: Roll, part: Part, onward: u8, no: &mut Objections) {
        no.raise(!self.rules.stopover, "stopover", format_args!("the option `stopover` is off"));
        let shown = roll == Roll::Two(part.steps.max(onward), part.steps.min(onward));
        no.raise(!shown, "move", format_args!("a stopover moves the two dice, which show {roll}"));
        let captures = self.end_of(part).is_some_and(|stop| self.captures_on(stop));
        no.raise(!captures, "stopover", format_args!("a token stops between its dice only to capture"));
        self.examine_part(Part { steps: part.steps.saturating_add(onward), ..part }, no);
    }

    fn examine_part(&self, part: Part, no: &mut Objections) {
        let (colour, from) = (self.board.colour(self.turn.seat), part.from);
        let has_token = from.in_play() && self.count(from) > 0;
        if !no.raise(!has_token, "move", format_args!("{colour} has no token in play on {from}")) {
            self.examine_way(part, no);
        }
    }

    fn examine_way(&self, part: Part, no: &mut Objections) {
        no.raise(self.end_of(part).is_none(), "exact", format_args!("{part} overshoots home"));
        if let Some(Place::Track(square)) = self.blockade_against(part) {
            no.raise(true, "blockade", format_args!("the blockade on {square} stops {part}"));
        }
    }
}
