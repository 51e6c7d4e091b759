//! Following one logged game through the rules, with the game's type put out of sight.

use std::rc::Rc;

use super::colours;
use super::cursor::Cursor;
use super::dice::Roll;
use super::engines::{Engines, Logged, RowError};
use super::players::{Actor, Roster, has_colours, is_no_one, sure_seat};
use super::row::{Row, read_dice};
use super::scoreboard::{GameResult, Luck, SeatResult};
use crate::game::{About, Amended, Configurable, Evaluate, MAX_SEATS, Next, Probe, Refereed, Refusal};
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote, require};

/// The most rolls that wait for a game to show how it is to be read. Fair dice show it within a few dozen.
const MAX_WAITING: usize = 256;

/// The most branches of one game that are followed at once.
const MAX_BRANCHES: usize = 256;

/// A game that logs may be of.
#[derive(Clone, Copy)]
pub(crate) struct LogGame {
    pub(crate) about: &'static About,
    pub(super) replayer: fn(&Settings) -> Result<Rc<dyn Replayer>, OptionError>,
}

impl LogGame {
    pub(crate) fn of<G: Refereed + Evaluate>() -> LogGame {
        let replayer = |settings: &Settings| -> Result<Rc<dyn Replayer>, OptionError> {
            settings.check()?;
            if !settings.amendments.wrap_the_game() {
                return Ok(Rc::new(Engines::new(G::with_settings(settings))));
            }
            Amended::<G>::check(settings)?;
            Ok(Rc::new(Engines::new(Amended::<G>::with_settings(settings))))
        };
        LogGame { about: G::ABOUT, replayer }
    }
}

/// A game under one choice of options.
pub(super) trait Replayer {
    fn reads(&self, action: &str) -> bool;

    /// A game from a position, or else from the setup. Either text may be empty. Weighing luck takes time.
    fn begin(self: Rc<Self>, first: &str, position: &str, weighs_luck: bool) -> Result<Box<dyn Replay>, String>;
}

/// One logged game, as far as it has been read.
pub(super) trait Replay {
    /// Takes in a row, and tells whether its play may need another.
    fn play(&mut self, row: &Row<'_>) -> Result<bool, RowError>;

    /// Gives the rolls since the last call, each with its colour, once it is known which colours made them.
    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>));

    /// Gives the rolls since the last call, without a colour if the game has not shown which colour began.
    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>));

    /// Plays what the log may have left out at its end, and tells whether the game is over.
    fn finish(&mut self) -> Result<bool, RowError>;

    /// Holds the log to its word on who began.
    fn confirm_first(&mut self, first: &str) -> Result<(), RowError>;

    /// Holds the log to its word on who won.
    fn confirm_winner(&mut self, winner: &str) -> Result<(), RowError>;

    /// How the game went, if it has shown which colour began.
    fn result(&self) -> Option<GameResult>;
}

impl<G: Refereed + Evaluate> Replayer for Engines<G> {
    fn reads(&self, action: &str) -> bool {
        self.read_logged(action).is_ok()
    }

    fn begin(self: Rc<Self>, first: &str, position: &str, weighs_luck: bool) -> Result<Box<dyn Replay>, String> {
        let game = &self.game;
        // Only a start from a position can be in the middle of a roll, and writing out its fields is slow.
        let is_from_position = !position.is_empty() || game.fixed_first().is_some();
        let branch = |first, state| {
            let fields = if is_from_position { self.reference.fields(&game.unpack(&state)) } else { Vec::new() };
            let dice = fields.iter().find(|(name, _)| name == "roll").and_then(|(_, dice)| read_dice(dice));
            let cursor = Cursor::new(first, state, dice.unwrap_or_default());
            Branch { cursor, rolls: Vec::new(), luck_by_seat: weighs_luck.then(Box::default) }
        };
        let first = sure_seat(game, first).map_err(|cause| format!("in `first`: {cause}"))?;
        let branches = if !position.is_empty() {
            let position = if has_colours(game) { &colours::translate(position) } else { position };
            let state = game.read_position(position).map_err(|error| format!("in the start position: {error}"))?;
            let is_overruled = game.settings().amendments.position.is_some() && state != game.start(0);
            require!(!is_overruled, "the start position is not the position that the rules give");
            vec![branch(self.actor(&state).unwrap_or(0), state)]
        } else if let Some(first) = game.fixed_first().or(first) {
            vec![branch(first, game.start(first))]
        } else {
            (0..game.seats()).map(|first| branch(first, game.start(first))).collect()
        };
        Ok(Box::new(GameReplay {
            rules: self,
            branches,
            roster: Roster::default(),
            logs_rolls: false,
            logs_parts: false,
        }))
    }
}

/// One way to read the rows so far: where the game then stands, and whose the rolls were.
#[derive(Clone)]
struct Branch<G: Refereed + Evaluate> {
    cursor: Cursor<G>,
    /// The rolls that have yet to be taken.
    rolls: Vec<Roll>,
    luck_by_seat: Option<Box<[Luck; MAX_SEATS]>>,
}

impl<G: Refereed + Evaluate> Branch<G> {
    fn advance(&mut self, rules: &Engines<G>, roster: &Roster, cursor: Cursor<G>, logged: Logged<'_, G::Action>) {
        self.cursor = cursor;
        if let Logged::Roll(roll, dice) = logged
            && let Some(seat) = cursor.roller(rules)
        {
            // Only a name that is known by now counts. Whether one shows later could depend on the dice.
            let name = roster.latest_name(cursor.seating(), rules.game.began_in(&cursor.state, seat));
            self.rolls.push(Roll { seat, name, dice });
            if let Some(luck_by_seat) = &mut self.luck_by_seat {
                luck_by_seat[seat].add_roll(dice);
                let luck = rules.game.luck(&cursor.decided, roll).unwrap_or_default();
                luck_by_seat.iter_mut().zip(luck).for_each(|(own, more)| own.add_luck(more));
            }
        }
    }

    fn followed_by(&self, rules: &Engines<G>, roster: &Roster, who: Actor, logged: Logged<'_, G::Action>) -> Vec<Self> {
        let follow = |cursor| {
            let mut branch = self.clone();
            branch.advance(rules, roster, cursor, logged);
            branch
        };
        self.cursor.successors(rules, who, logged).into_iter().map(follow).collect()
    }
}

struct GameReplay<G: Refereed + Evaluate> {
    rules: Rc<Engines<G>>,
    /// Never empty. There are several until the log shows which colour began, or which play some rows were.
    branches: Vec<Branch<G>>,
    roster: Roster,
    /// Whether the game has had a roll as an action, so that its columns of dice only repeat it.
    logs_rolls: bool,
    /// Whether it has had a play in several rows.
    logs_parts: bool,
}

impl<G: Refereed + Evaluate> GameReplay<G> {
    /// Keeps the branches whose cursor passes a test, unless none does.
    fn narrow(branches: &mut Vec<Branch<G>>, test: impl Fn(&Cursor<G>) -> bool) -> bool {
        let possible = branches.iter().any(|branch| test(&branch.cursor));
        if possible {
            branches.retain(|branch| test(&branch.cursor));
        }
        possible
    }

    fn cursor(&self) -> &Cursor<G> {
        &self.branches[0].cursor
    }

    fn knows_who_began(&self) -> bool {
        self.branches.iter().all(|branch| branch.cursor.first == self.cursor().first)
    }

    fn false_claim(&self, clause: &'static str, reason: String) -> RowError {
        RowError::Illegal(self.rules.violation(&self.cursor().state, Refusal { clause, reason }))
    }

    /// Keeps the branches that a row's other columns agree with, if there are any.
    fn confirm(&mut self, check: impl Fn(&Cursor<G>, &Engines<G>) -> Result<(), RowError>) -> Result<(), RowError> {
        if Self::narrow(&mut self.branches, |cursor| check(cursor, &self.rules).is_ok()) {
            return Ok(());
        }
        check(self.cursor(), &self.rules)
    }

    /// The roll in a row's columns of dice, if it has one.
    fn dice_of<'t>(&self, row: &'t Row<'_>) -> Result<Option<Logged<'t, G::Action>>, String> {
        let Row { action, dice, other_dice, may_be_count, .. } = row;
        require!(other_dice.is_empty(), "the row has two rolls, {} and {}", quote(dice), quote(other_dice));
        let has_no_use = self.logs_rolls || !self.rules.game.has_chance();
        if dice.is_empty() || (*may_be_count && has_no_use && !action.is_empty()) {
            return Ok(None);
        }
        require!(self.rules.game.has_chance(), "the row has the dice {}, and the game has none", quote(dice));
        match self.rules.read_logged(dice) {
            Ok(roll @ Logged::Roll(..)) => Ok(Some(roll)),
            _ => Err(format!("{} is not a roll of the dice", quote(dice))),
        }
    }

    /// The seats that have won. Where play goes on for the other places, that is known before the end.
    fn winners(game: &G, cursor: &Cursor<G>) -> Vec<usize> {
        let has_won = |&seat: &usize| match game.next(&cursor.state) {
            Next::Over(outcome) => outcome.is_won_by(seat),
            _ => game.place(&cursor.state, seat) == Some(1),
        };
        (0..game.seats()).filter(has_won).collect()
    }

    /// Follows an action, and the dice beside it. Those may be rolled for it, or repeat those of the row before.
    fn follow(
        &mut self,
        who: Actor,
        roll: Option<Logged<'_, G::Action>>,
        logged: Logged<'_, G::Action>,
    ) -> Result<(), RowError> {
        let (rules, roster) = (&*self.rules, &self.roster);
        if let ([only], None) = (&mut self.branches[..], roll)
            && let Some(cursor) = only.cursor.after(rules, who, logged)
        {
            only.advance(rules, roster, cursor, logged);
            return Ok(());
        }
        self.branches.sort_by_key(|branch| !branch.cursor.awaits(rules, who));
        let has_the_dice = |cursor: &Cursor<G>| !matches!(roll, Some(Logged::Roll(_, dice)) if dice != cursor.dice);
        let rolled: Vec<Branch<G>> = roll
            .iter()
            .flat_map(|&roll| self.branches.iter().flat_map(move |it| it.followed_by(rules, roster, who, roll)))
            .collect();
        let starts = self.branches.iter().filter(|branch| has_the_dice(&branch.cursor)).chain(&rolled);
        let mut branches: Vec<Branch<G>> = Vec::new();
        for branch in starts.flat_map(|branch| branch.followed_by(rules, roster, who, logged)) {
            if branches.len() < MAX_BRANCHES && !branches.iter().any(|other| other.cursor.is_like(&branch.cursor)) {
                branches.push(branch);
            }
        }
        // A failure leaves every branch standing, or the waiting rolls would be put down to one of them.
        if branches.is_empty() {
            let cursor = *self.cursor();
            let is_deciding = has_the_dice(&cursor) && rules.game.next(&cursor.state) != Next::Chance;
            return Err(match (roll, rolled.first()) {
                (_, Some(rolled)) => rolled.cursor.objection(rules, who, logged),
                (Some(roll), None) if !is_deciding => cursor.objection(rules, who, roll),
                _ => cursor.objection(rules, who, logged),
            });
        }
        self.logs_parts |= branches.iter().all(|branch| branch.cursor.was_in_parts());
        self.branches = branches;
        Ok(())
    }
}

impl<G: Refereed + Evaluate> Replay for GameReplay<G> {
    fn play(&mut self, row: &Row<'_>) -> Result<bool, RowError> {
        let Row { player, name, action, squares, .. } = row;
        let logged = self.rules.read_logged(row.action_or_dice()).map_err(RowError::Unreadable)?;
        self.logs_rolls |= !action.is_empty() && matches!(logged, Logged::Roll(..));
        let dice = self.dice_of(row).map_err(RowError::Unreadable)?;
        let rules = &*self.rules;
        let who = self.roster.enrol(&rules.game, player).map_err(RowError::Unreadable)?;
        match who {
            Actor::Seat(seat) => {
                self.roster.add_alias(name, Actor::BeganIn(rules.game.began_in(&self.cursor().state, seat)))
            }
            Actor::Named(_) => self.roster.add_alias(name, who),
            _ => {}
        }
        if self.roster.is_mixed()
            && !Self::narrow(&mut self.branches, |cursor| self.roster.fits(&rules.game, cursor.seating()))
        {
            return Err(RowError::Unreadable(format!(
                "{} is a colour, and the other players have names",
                quote(player)
            )));
        }
        let is_repeated = self.logs_rolls || action.is_empty();
        self.follow(who, if is_repeated { None } else { dice }, logged)?;
        if is_repeated && let Some(Logged::Roll(_, dice)) = dice {
            self.confirm(|cursor, rules| cursor.confirm_dice(rules, dice))?;
        }
        if !squares.is_empty() {
            let (Logged::Roll(action, _) | Logged::Play(action)) = logged else {
                return Err(RowError::Unreadable("the row has squares both as its action and beside it".to_owned()));
            };
            self.confirm(|cursor, rules| cursor.confirm_squares(rules, action, squares))?;
        }
        Ok(self.branches.iter().any(|branch| branch.cursor.is_midway))
    }

    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>)) {
        let waiting = self.branches[0].rolls.len();
        if waiting > 0 && (self.branches.len() == 1 || waiting >= MAX_WAITING) {
            self.take_rolls(visit);
        }
    }

    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>)) {
        let is_known = self.knows_who_began();
        for roll in &self.branches[0].rolls {
            visit(roll, is_known.then(|| self.rules.game.seat_name(roll.seat)));
        }
        self.branches.iter_mut().for_each(|branch| branch.rolls.clear());
    }

    fn finish(&mut self) -> Result<bool, RowError> {
        // A log of whole plays cannot have been cut off in the middle of one.
        if !Self::narrow(&mut self.branches, |cursor| !cursor.is_midway) && !self.logs_parts {
            return Err(self.cursor().incompleteness(&self.rules));
        }
        for branch in &mut self.branches {
            while branch.cursor.skip(&self.rules) {}
        }
        Ok(Self::narrow(&mut self.branches, |cursor| matches!(self.rules.game.next(&cursor.state), Next::Over(_))))
    }

    fn confirm_first(&mut self, first: &str) -> Result<(), RowError> {
        let game = &self.rules.game;
        let meant = self.roster.identify(game, "first", first).map_err(RowError::Unreadable)?;
        if Self::narrow(&mut self.branches, |it| meant.iter().any(|&who| it.seating().admits(who, it.first))) {
            return Ok(());
        }
        let began = if self.knows_who_began() { game.seat_name(self.cursor().first) } else { "another" };
        Err(self.false_claim(
            "first-player",
            format!("the log gives the first player as {}, but {began} began", quote(first)),
        ))
    }

    fn confirm_winner(&mut self, winner: &str) -> Result<(), RowError> {
        let game = &self.rules.game;
        let meant = match self.roster.identify(game, "winner", winner) {
            Err(_) if is_no_one(winner) => Vec::new(),
            identified => identified.map_err(RowError::Unreadable)?,
        };
        let agrees = |cursor: &Cursor<G>| {
            let winners = Self::winners(game, cursor);
            match game.next(&cursor.state) {
                Next::Over(_) if winners.is_empty() => is_no_one(winner),
                Next::Seat(_) | Next::Chance if fold(winner) == "none" => true,
                _ => winners.iter().any(|&seat| meant.iter().any(|&who| cursor.admits(game, who, seat))),
            }
        };
        if Self::narrow(&mut self.branches, agrees) {
            return Ok(());
        }
        let truth = match (Self::winners(game, self.cursor()).first(), game.next(&self.cursor().state)) {
            (Some(&seat), _) => format!("{} has won", game.seat_name(seat)),
            (None, Next::Over(_)) => "no one has won".to_owned(),
            (None, _) => "the game is not over".to_owned(),
        };
        Err(self.false_claim("win", format!("the log gives the winner as {}, but {truth}", quote(winner))))
    }

    fn result(&self) -> Option<GameResult> {
        let (game, Branch { cursor, luck_by_seat, .. }) = (&self.rules.game, &self.branches[0]);
        if !self.knows_who_began() {
            return None;
        }
        let seats = game.seats();
        let winners = Self::winners(game, cursor);
        let luck_by_seat = luck_by_seat.as_deref().copied().unwrap_or_default();
        let result = |seat| {
            let began_in = game.began_in(&cursor.state, seat);
            SeatResult {
                colour: game.seat_name(seat).to_owned(),
                name: self.roster.first_name(cursor.seating(), began_in),
                order: (began_in + seats - cursor.first) % seats,
                has_won: winners.contains(&seat),
                luck: luck_by_seat[seat],
            }
        };
        let drawn_first = if game.fixed_first().is_none() { Some(cursor.first) } else { None };
        Some(GameResult { drawn_first, seats: (0..seats).map(result).collect() })
    }
}
