//! The reference engine: Parqués clause by clause, counting out each step.

mod blame;
mod clauses;
mod play;
mod probe;
mod scatter;
mod table;
mod witness;

use super::action::{Action, Part, Place, Roll};
use super::board::Board;
use super::position::{Phase, Position, Token, Turn};
use super::rules::Rules;
use super::{EVENTS, notation, picture};
use crate::game::{
    Blame, Dice, Effects, Event, Game, Landmark, Next, Notation, NotationError, Objections, Outcome, Probe, Referee,
};
use crate::text::{Fields, require};
use table::Table;

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub(super) board: Board,
}

impl Reference {
    pub(super) fn new(rules: Rules) -> Reference {
        Reference { board: Board { rules } }
    }

    /// The game as the player whose turn it is sees it, unless it is over.
    fn table<'a>(&'a self, position: &'a Position) -> Option<Table<'a>> {
        match position.phase {
            Phase::Playing(turn) => Some(Table { board: &self.board, rules: &self.board.rules, position, turn }),
            Phase::Won(_) => None,
        }
    }
}

fn all_rolls() -> impl Iterator<Item = Action> {
    (1..=6).flat_map(|high| (1..=high).map(move |low| Roll::Two(high, low)).chain([Roll::One(high)])).map(Action::Roll)
}

impl Game for Reference {
    type State = Position;
    type Action = Action;

    const EVENTS: &'static [Event] = EVENTS;

    fn seats(&self) -> usize {
        self.board.seats().len()
    }

    fn seat_name(&self, seat: usize) -> &str {
        self.board.colour(seat)
    }

    /// Clause `setup`.
    fn start(&self, first: usize) -> Position {
        let mut position = Position::bare(first);
        for seat in self.board.seats() {
            position.tokens[seat][..self.board.rules.tokens.into()].fill(Token::at(Place::Jail));
        }
        position
    }

    /// Clause `first-player`.
    fn draw_first(&self, dice: &mut impl Dice) -> usize {
        let mut contenders: Vec<usize> = self.board.seats().collect();
        while contenders.len() > 1 {
            let rolls: Vec<(usize, usize)> = contenders.iter().map(|&seat| (seat, dice.below(6))).collect();
            let highest = rolls.iter().map(|&(_, die)| die).max();
            contenders = rolls.iter().filter(|&&(_, die)| Some(die) == highest).map(|&(seat, _)| seat).collect();
        }
        contenders[0]
    }

    fn next(&self, position: &Position) -> Next {
        match position.phase {
            Phase::Won(seat) => Next::Over(Outcome::win(seat)),
            Phase::Playing(turn) => turn.ask.or(turn.roll.and(Some(turn.seat))).map_or(Next::Chance, Next::Seat),
        }
    }

    fn actions(&self, position: &Position, visit: impl FnMut(Action)) {
        let Some(table) = self.table(position) else { return };
        let candidates = if self.next(position) == Next::Chance { all_rolls().collect() } else { table.candidates() };
        candidates.into_iter().filter(|&action| self.accepts(position, action)).for_each(visit);
    }

    /// Two unlike dice fall in two ways.
    fn weight(&self, _position: &Position, action: Action) -> u32 {
        if matches!(action, Action::Roll(Roll::Two(high, low)) if high != low) { 2 } else { 1 }
    }

    fn apply(&self, position: &mut Position, action: Action) -> Effects {
        let Some(table) = self.table(position) else { return Effects::NONE };
        let (after, effects) = table.carry_out(action);
        *position = after;
        effects
    }

    fn why_illegal(&self, position: &Position, action: Action) -> String {
        self.explain(position, action)
    }
}

impl Notation for Reference {
    fn read_position(&self, text: &str) -> Result<Position, NotationError> {
        let position = notation::read_position(text, &self.board)?;
        position.validate(&self.board)?;
        if let Some(table) = self.table(&position) {
            require!(
                table.turn.failed == 0 || table.has_jail_tries(),
                "`failed` needs a player who has the right to jail tries"
            );
            let wrong_dice = table.turn.roll.is_some_and(|roll| matches!(roll, Roll::One(_)) != table.rolls_one_die());
            require!(!wrong_dice, "`roll` has the wrong number of dice for this player");
        }
        Ok(position)
    }

    fn write_position(&self, position: &Position) -> String {
        Fields::write(&self.fields(position))
    }

    fn read_action(&self, text: &str) -> Result<Action, NotationError> {
        Ok(notation::read_action(text, &self.board)?)
    }

    fn write_action(&self, action: Action) -> String {
        action.to_string()
    }

    fn picture(&self, position: &Position) -> String {
        picture::picture(position, &self.board)
    }
}

impl Referee for Reference {
    fn examine(&self, position: &Position, action: Action, no: &mut Objections) {
        match self.table(position) {
            Some(table) => table.examine(action, no),
            None => _ = no.raise(true, "win", format_args!("the game is over")),
        }
    }
}

impl Probe for Reference {
    fn clauses_at_work(&self, position: &Position, action: Action) -> Vec<&'static str> {
        self.table(position).map(|table| table.witness(action)).unwrap_or_default()
    }

    fn spellings(&self, position: &Position, mut visit: impl FnMut(Action)) {
        let (Phase::Won(seat) | Phase::Playing(Turn { seat, .. })) = position.phase;
        let mut places = vec![Place::Jail, Place::Home, self.board.start(seat), Place::Track(2), Place::Row(1)];
        for token in position.tokens[seat].iter().chain(&position.tokens[(seat + 1) % self.seats()][..1]) {
            if !places.contains(&token.place) {
                places.push(token.place);
            }
        }
        let parts = |most: u8| places.iter().flat_map(move |&from| (1..=most).map(move |steps| Part { from, steps }));
        all_rolls().chain([Action::Out, Action::Waive, Action::Pass]).for_each(&mut visit);
        places
            .iter()
            .flat_map(|&place| [Action::Crown, Action::Burn, Action::Huff].map(|verb| verb(place)))
            .for_each(&mut visit);
        parts(13).flat_map(|part| [Action::Move(part), Action::OutAnd(part)]).for_each(&mut visit);
        for first in parts(6) {
            (1..=6).for_each(|onward| visit(Action::Stopover(first, onward)));
            parts(first.steps).for_each(|second| visit(Action::Split(first, second)));
        }
    }

    fn scatter(&self, dice: &mut impl Dice) -> Position {
        self.place_freely(dice)
    }

    fn clauses_in_the_way(&self, position: &Position) -> Vec<&'static str> {
        let plays = self.table(position).map(|table| table.candidates()).unwrap_or_default();
        let moves = plays.into_iter().filter(|play| matches!(play, Action::Move(_) | Action::Split(..)));
        moves.filter_map(|play| self.sole_objection(position, play)).collect()
    }

    fn landmarks(&self, position: &Position, legal: &[Action], mut visit: impl FnMut(Landmark)) {
        if let Some(table) = self.table(position) {
            legal.iter().for_each(|&action| table.landmarks(action, &mut visit));
        }
    }

    fn afresh(&self, other: &Reference, position: &Position) -> Option<Position> {
        self.reseat(&other.table(position)?)
    }

    fn simpler(&self, position: &Position) -> Vec<Position> {
        self.with_fewer_in_play(position)
    }

    fn force(&self, position: &Position, action: Action) -> Option<Position> {
        self.table(position).map(|table| table.carry_out(action).0)
    }

    fn blame(&self, position: &Position, action: Action, wrong: &str) -> Option<Blame> {
        Some(self.table(position)?.blame(action, &notation::read_position(wrong, &self.board).ok()?))
    }

    fn clause_of_succession(&self, position: &Position) -> &'static str {
        self.table(position).map_or("win", |table| table.clause_of_succession())
    }

    fn fields(&self, position: &Position) -> Vec<(String, String)> {
        notation::fields(position, &self.board)
    }

    fn read_field(&self, name: &str, value: &str) -> Result<String, String> {
        notation::read_field(name, value, &self.board)
    }
}
